import type { AgentScope, Tree } from '@tongs/foundation';
import type { Database } from '@tongs/foundation/storage';
import type { Change } from './state.ts';

/** Only the agent's changes are undone unasked: the others may as well be the user's. */
export type Origin = 'agent' | 'background' | 'late';

export interface RequestKey {
  sessionId: string;
  requestId: number;
}

export const requestKeyOf = ({ sessionId, requestId }: AgentScope): RequestKey => ({
  sessionId,
  requestId: requestId ?? 0,
});

export interface Recorded {
  treeId: number;
  requestId: number;
  origin: Origin;
  change: Change;
}

export interface Undo {
  /** What it did to the files. */
  changes: Change[];
  /** Where the conversation stood before it was rewound. */
  rewound?: { head: number };
}

/** The record of what each request changed, and of what has been undone. */
export class Ledger {
  readonly #database: Database;
  readonly #tree: Tree;

  /** What it records has happened in `tree`. */
  constructor(database: Database, tree: Tree) {
    this.#database = database;
    this.#tree = tree;
  }

  /** A request that changes nothing is a step of undo too. */
  markRequest({ sessionId, requestId }: RequestKey): void {
    this.#database.run(
      "INSERT INTO changes (tree_id, session_id, request_id, origin) VALUES (?, ?, ?, 'request')",
      this.#tree.id,
      sessionId,
      requestId,
    );
  }

  record({ sessionId, requestId }: RequestKey, origin: Origin, changes: Change[]): void {
    if (!changes.length) return;
    const insert = 'INSERT INTO changes (tree_id, session_id, request_id, origin, change) VALUES (?, ?, ?, ?, ?)';
    this.#database.transaction(() => {
      for (const change of changes)
        this.#database.run(insert, this.#tree.id, sessionId, requestId, origin, JSON.stringify(change));
    });
  }

  /** Whether the conversation's last request was made in this tree. */
  isLastIn(sessionId: string): boolean {
    const sql = 'SELECT tree_id AS id FROM changes WHERE session_id = ? ORDER BY request_id DESC LIMIT 1';
    return this.#database.get<{ id: number }>(sql, sessionId)?.id === this.#tree.id;
  }

  /** Oldest first. */
  requests(sessionId: string): { id: number; undone: boolean }[] {
    return this.#database
      .all<{ id: number; standing: number }>(
        'SELECT request_id AS id, max(undo_id IS NULL) AS standing FROM changes WHERE session_id = ? GROUP BY 1 ORDER BY 1',
        sessionId,
      )
      .map(({ id, standing }) => ({ id, undone: !standing }));
  }

  /** The changes from a request on that have not been undone, oldest first. */
  standing(sessionId: string, fromRequest = 0): Recorded[] {
    return this.#database
      .all<Omit<Recorded, 'change'> & { change: string }>(
        `SELECT tree_id AS treeId, request_id AS requestId, origin, change FROM changes
         WHERE session_id = ? AND request_id >= ? AND undo_id IS NULL AND change IS NOT NULL ORDER BY id`,
        sessionId,
        fromRequest,
      )
      .map((row) => ({ ...row, change: JSON.parse(row.change) }));
  }

  /** Marks the changes from a request on as undone. Without `undo`, there is nothing that a redo could bring back. */
  markUndone(sessionId: string, fromRequest: number, undo?: Undo): void {
    this.#database.transaction(() => {
      const insert = 'INSERT INTO undos (tree_id, session_id, data, untold) VALUES (?, ?, ?, ?)';
      const untold = Number(!undo?.rewound);
      const id = undo
        ? this.#database.run(insert, this.#tree.id, sessionId, JSON.stringify(undo), untold).lastInsertRowid
        : 0;
      this.#database.run(
        'UPDATE changes SET undo_id = ? WHERE session_id = ? AND request_id >= ? AND undo_id IS NULL',
        id,
        sessionId,
        fromRequest,
      );
    });
  }

  lastUndo(sessionId: string): (Undo & { id: number; treeId: number }) | undefined {
    const row = this.#database.get<{ id: number; treeId: number; data: string }>(
      'SELECT id, tree_id AS treeId, data FROM undos WHERE session_id = ? AND NOT redone ORDER BY id DESC',
      sessionId,
    );
    return row && { ...JSON.parse(row.data), id: row.id, treeId: row.treeId };
  }

  /** An undo that the model never heard of needs no word of its redo, nor does one whose messages are back. */
  markRedone(sessionId: string, id: number, withConversation: boolean): void {
    this.#database.transaction(() => {
      this.#database.run(
        'UPDATE undos SET redone = 1, untold = NOT untold AND NOT ? WHERE id = ?',
        Number(withConversation),
        id,
      );
      this.#database.run('UPDATE changes SET undo_id = NULL WHERE session_id = ? AND undo_id = ?', sessionId, id);
    });
  }

  /** The undos and redos that the model has not been told of, whichever process did them. */
  takeUntold(sessionId: string): { redone: boolean; paths: string[] }[] {
    return this.#database
      .all<{ data: string; redone: number }>(
        'UPDATE undos SET untold = 0 WHERE session_id = ? AND untold RETURNING data, redone',
        sessionId,
      )
      .map(({ data, redone }) => ({
        redone: !!redone,
        paths: (JSON.parse(data) as Undo).changes.map(({ path }) => path),
      }))
      .filter(({ paths }) => paths.length);
  }

  dropDeletedConversations(): void {
    this.#database.run('DELETE FROM changes WHERE session_id NOT IN (SELECT id FROM conversations)');
    this.#database.run('DELETE FROM undos WHERE session_id NOT IN (SELECT id FROM conversations)');
  }

  /** The contents that each request and each undo of any conversation needs, newest first. */
  contentsByAge(): string[][] {
    return this.#database
      .all<{ states: string }>(
        `SELECT max(id) AS age, group_concat(change) AS states FROM changes WHERE change IS NOT NULL GROUP BY session_id, request_id
         UNION ALL SELECT (SELECT max(id) FROM changes WHERE undo_id = undos.id), data FROM undos WHERE NOT redone
         ORDER BY age DESC`,
      )
      .map(({ states }) => states.match(/(?<="oid":")\w+/g) ?? []);
  }
}
