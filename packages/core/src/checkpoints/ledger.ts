import type { AgentScope, Tree } from '@tongs/foundation';
import { shownPath } from '@tongs/foundation/paths';
import { type Database, ownerLives } from '@tongs/foundation/storage';
import { type Change, joined, oidOf, sameState, shownName } from './state.ts';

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

/** Whether a process was killed in its turn in a tree, with work unfinished. */
export function isAbandoned(database: Database, root: string): boolean {
  const sql = 'SELECT owner FROM turns WHERE root = ? AND command IS NOT NULL';
  const row = database.get<{ owner: string | null }>(sql, root);
  return !!row && !ownerLives(row.owner);
}

export interface Recorded {
  id: number;
  treeId: number;
  requestId: number;
  origin: Origin;
  change: Change;
}

interface Marked {
  requestId: number;
  origin: Origin | 'request';
  change: Change | null;
  undone: 0 | 1;
}

export interface Undo {
  /** What it did to the files. */
  changes: Change[];
  /** Where the conversation stood before it was rewound. */
  rewound?: { head: number };
  /** It took back a part of a file, and was recorded as a further change of this request. */
  amends?: number;
  /** tongs did it by itself, to work that the model never saw. */
  unasked?: true;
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

  /**
   * A request that changes nothing is a step of undo too. A further mark divides a request: changes on its two sides
   * are kept apart. Returns the mark's id, which lies between theirs.
   */
  markRequest({ sessionId, requestId }: RequestKey): number {
    const { lastInsertRowid } = this.#database.run(
      "INSERT INTO changes (tree_id, session_id, request_id, origin) VALUES (?, ?, ?, 'request')",
      this.#tree.id,
      sessionId,
      requestId,
    );
    return Number(lastInsertRowid);
  }

  /** A request keeps only the first and the last state of a path. Returns the contents that came between. */
  record({ sessionId, requestId }: RequestKey, origin: Origin, changes: Change[]): string[] {
    if (!changes.length) return [];
    const database = this.#database;
    const insert = 'INSERT INTO changes (tree_id, session_id, request_id, origin, change) VALUES (?, ?, ?, ?, ?)';
    return database.transaction(() => {
      const paths = JSON.stringify(changes.map(({ path }) => path));
      const condition = `request_id = ? AND change ->> 'path' IN (SELECT value FROM json_each(?)) AND id > (
        SELECT coalesce(max(id), 0) FROM changes WHERE session_id = ? AND request_id = ? AND change IS NULL)`;
      const latest = new Map(
        this.#standing(sessionId, condition, requestId, paths, sessionId, requestId).map((row) => [
          row.change.path,
          row,
        ]),
      );
      return changes.flatMap((change) => {
        const last = latest.get(change.path);
        const isAlike = last?.origin === origin && last.treeId === this.#tree.id;
        const follows = isAlike && sameState(last.change.after, change.before);
        const whole = follows ? joined(last.change, change) : change;
        if (follows) database.run('DELETE FROM changes WHERE id = ?', last.id);
        if (!sameState(whole.before, whole.after))
          database.run(insert, this.#tree.id, sessionId, requestId, origin, JSON.stringify(whole));
        return (follows && oidOf(change.before)) || [];
      });
    });
  }

  /** Whether the conversation's last request was made in this tree. */
  isLastIn(sessionId: string): boolean {
    const sql = 'SELECT tree_id AS id FROM changes WHERE session_id = ? ORDER BY request_id DESC LIMIT 1';
    return this.#database.get<{ id: number }>(sql, sessionId)?.id === this.#tree.id;
  }

  /** Whether any conversation has changed this absolute path. */
  knows(path: string): boolean {
    const sql = "SELECT 1 FROM changes WHERE change ->> 'path' IN (?, ?)";
    return !!this.#database.get(sql, path, shownPath(this.#tree.root, path));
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
    return this.#standing(sessionId, 'request_id >= ?', fromRequest);
  }

  /** A mark, and the rows of its request after it, up to the id `last`. Nothing if the mark has been pruned. */
  fromMark(sessionId: string, mark: number, last = Number.MAX_SAFE_INTEGER): Marked[] {
    return this.#database
      .all<Omit<Marked, 'change'> & { change: string }>(
        `SELECT request_id AS requestId, origin, change, undo_id IS NOT NULL AS undone FROM changes
         WHERE id BETWEEN ? AND ? AND session_id = ?
           AND request_id = (SELECT request_id FROM changes WHERE id = ? AND session_id = ?) ORDER BY id`,
        mark,
        last,
        sessionId,
        mark,
        sessionId,
      )
      .map((row) => ({ ...row, change: JSON.parse(row.change) }));
  }

  #standing(sessionId: string, condition: string, ...values: (string | number)[]): Recorded[] {
    return this.#database
      .all<Omit<Recorded, 'change'> & { change: string }>(
        `SELECT id, tree_id AS treeId, request_id AS requestId, origin, change FROM changes
         WHERE session_id = ? AND undo_id IS NULL AND change IS NOT NULL AND ${condition} ORDER BY id`,
        sessionId,
        ...values,
      )
      .map((row) => ({ ...row, change: JSON.parse(row.change) }));
  }

  /**
   * Marks the changes with these `ids` as undone, and the requests `from` one on.
   * Without `undo`, there is nothing that a redo could bring back.
   */
  markUndone(sessionId: string, { ids = [], from }: { ids?: number[]; from?: number }, undo?: Undo): void {
    this.#database.transaction(() => {
      const insert = 'INSERT INTO undos (tree_id, session_id, data, untold) VALUES (?, ?, ?, ?)';
      const untold = Number(!undo?.rewound && !undo?.unasked);
      const id = undo
        ? this.#database.run(insert, this.#tree.id, sessionId, JSON.stringify(undo), untold).lastInsertRowid
        : 0;
      this.#database.run(
        `UPDATE changes SET undo_id = ?
         WHERE session_id = ? AND undo_id IS NULL AND (request_id >= ? OR id IN (SELECT value FROM json_each(?)))`,
        id,
        sessionId,
        from ?? null,
        JSON.stringify(ids),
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
    // This is asked before each turn, and a write would have to wait for other processes.
    if (!this.#database.get('SELECT 1 FROM undos WHERE session_id = ? AND untold', sessionId)) return [];
    return this.#database
      .all<{ data: string; redone: number }>(
        'UPDATE undos SET untold = 0 WHERE session_id = ? AND untold RETURNING data, redone',
        sessionId,
      )
      .map(({ data, redone }) => ({
        redone: !!redone,
        paths: [...new Set((JSON.parse(data) as Undo).changes.map(({ path }) => shownName(path)))],
      }))
      .filter(({ paths }) => paths.length);
  }

  dropDeletedConversations(): void {
    this.#database.run('DELETE FROM changes WHERE session_id NOT IN (SELECT id FROM conversations)');
    this.#database.run('DELETE FROM undos WHERE session_id NOT IN (SELECT id FROM conversations)');
  }

  /** What each request and each undo of any conversation has recorded, newest first. */
  recordsByAge(): { requestId: number; json: string }[] {
    return this.#database.all(
      `SELECT request_id AS requestId, max(id) AS age, group_concat(change) AS json
       FROM changes WHERE change IS NOT NULL GROUP BY session_id, request_id
       UNION ALL SELECT max(request_id), max(changes.id), data FROM undos LEFT JOIN changes
         ON changes.session_id = undos.session_id AND (undo_id = undos.id OR request_id = (SELECT data ->> 'amends'))
       WHERE NOT redone GROUP BY undos.id ORDER BY age DESC`,
    );
  }
}
