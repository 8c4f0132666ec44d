import { existsSync, rmSync } from 'node:fs';
import { UserError } from '../contracts/errors.ts';
import type { Tree } from '../contracts/scope.ts';
import { spillsNamedIn } from '../files/index.ts';
import { randomUuid } from '../random/index.ts';
import type { Database } from './database.ts';
import { ConversationLog } from './log.ts';
import { ownerLives, ownerName } from './owner.ts';

export interface ConversationRow {
  id: string;
  /** The tree that it belongs to, with its folder and its project. */
  treeId: number;
  root: string;
  project: string;
  title: string | null;
  head: number;
  updatedAt: number;
  owner: string | null;
  running: number;
  /** The one that its last message was sent on. */
  branch: string | null;
  /** Whether its tree is a worktree that tongs has made and still has. */
  inWorktree: number;
}

const SELECT = `SELECT c.id, tree_id AS treeId, root, project, title, head_id AS head, updated_at AS updatedAt, owner, running,
                branch, tree_id IN (SELECT tree_id FROM worktrees) AS inWorktree
                FROM conversations c JOIN trees ON trees.id = tree_id WHERE c.parent_id IS NULL`;

/** The conversations in the database, as seen from one tree. */
export class ConversationStore {
  readonly #database: Database;
  readonly #tree: Tree;

  constructor(database: Database, tree: Tree) {
    this.#database = database;
    this.#tree = tree;
  }

  create(parentId?: string, id = randomUuid()): ConversationLog {
    return new ConversationLog(this.#database, { id, treeId: this.#tree.id, parentId });
  }

  /** As its own parent it is in no list, also if its process is killed before `deleteUnlisted`. */
  createUnlisted(id = randomUuid()): ConversationLog {
    return this.create(id, id);
  }

  has(id: string): boolean {
    return this.#database.get('SELECT 1 FROM conversations WHERE id = ?', id) !== undefined;
  }

  /** Those that no process has open. */
  deleteUnlisted(home: string): void {
    const rows = this.#database.all<ConversationRow>('SELECT id, owner FROM conversations WHERE parent_id = id');
    for (const { id, owner } of rows) if (!ownerLives(owner)) this.delete(id, home);
  }

  /** This project's conversations in all of its trees, newest first. */
  list(limit = -1): ConversationRow[] {
    return this.#database.all(`${SELECT} AND project = ? ORDER BY head_id DESC LIMIT ?`, this.#tree.project, limit);
  }

  listEverywhere(): ConversationRow[] {
    return this.#database.all(`${SELECT} ORDER BY head_id DESC`);
  }

  /** This project's, then those whose folder is gone: a project that moved to another disk is among them. */
  listResumable(): ConversationRow[] {
    const isLost = ({ project }: ConversationRow): boolean => project !== this.#tree.project && !existsSync(project);
    return [...this.list(), ...this.listEverywhere().filter(isLost)];
  }

  /** By id or its unique beginning, in any project, or by its title in this one. Without an id, this tree's latest. */
  find(id?: string): ConversationRow {
    const rows = id
      ? this.#database.all<ConversationRow>(`${SELECT} AND substr(c.id, 1, ?) = ?`, id.length, id.toLowerCase())
      : this.#database.all<ConversationRow>(`${SELECT} AND tree_id = ? ORDER BY head_id DESC LIMIT 1`, this.#tree.id);
    if (rows.length > 1) throw new UserError(`Several conversations start with "${id}". Give more of the id.`);
    const row = rows[0] ?? (id ? this.list().find(({ title }) => title === id) : undefined);
    if (row) return row;
    throw new UserError(
      id
        ? `There is no conversation "${id}". \`tongs sessions\` lists them.`
        : `There is no conversation in ${this.#tree.root} yet. Start one with \`tongs\`.`,
    );
  }

  /** For reading. Call `claim` before appending. */
  open(row: ConversationRow): ConversationLog {
    return new ConversationLog(this.#database, { id: row.id, treeId: row.treeId }, row.head);
  }

  /** For reading. */
  openSubAgents({ id }: ConversationRow): ConversationLog[] {
    const sql = 'SELECT id, tree_id AS treeId, head_id AS head FROM conversations WHERE parent_id = ? ORDER BY head_id';
    return this.#database.all<ConversationRow>(sql, id).map((row) => this.open(row));
  }

  /** Makes this process the only writer. Returns nothing if another one is. It stays its tree's while that exists. */
  claim(id: string): ConversationLog | undefined {
    return this.#database.transaction(() => {
      const row = this.find(id);
      if (ownerLives(row.owner)) return undefined;
      const treeId = existsSync(row.root) ? row.treeId : this.#tree.id;
      const sql = 'UPDATE conversations SET owner = ?, running = 0, tree_id = ? WHERE id = ?';
      this.#database.run(sql, ownerName(), treeId, row.id);
      // The whole project has moved here, and with it the files that the conversation changed.
      for (const table of existsSync(row.project) || row.root !== row.project ? [] : ['changes', 'undos'])
        this.#database.run(
          `UPDATE ${table} SET tree_id = ? WHERE session_id = ? AND tree_id = ?`,
          treeId,
          row.id,
          row.treeId,
        );
      return this.open(row);
    });
  }

  release(id: string): void {
    this.#database.run('UPDATE conversations SET owner = NULL, running = 0 WHERE id = ?', id);
  }

  setRunning(id: string, running: boolean): void {
    this.#database.run('UPDATE conversations SET running = ? WHERE id = ?', Number(running), id);
  }

  /** A worktree that a person works in and the conversation that last did belong together. */
  notePlace(id: string, branch: string | undefined): void {
    this.#database.transaction(() => {
      this.#database.run('UPDATE conversations SET branch = ? WHERE id = ?', branch ?? null, id);
      this.#database.run('UPDATE worktrees SET session_id = ? WHERE tree_id = ? AND name NOT NULL', id, this.#tree.id);
      if (this.#tree.parent) this.#database.run('UPDATE conversations SET tree_id = ? WHERE id = ?', this.#tree.id, id);
    });
  }

  isRunning(row: ConversationRow): boolean {
    return row.running === 1 && ownerLives(row.owner);
  }

  rename(id: string, title: string): void {
    if (!title.trim()) throw new UserError('Give the new title.');
    this.#database.run('UPDATE conversations SET title = ? WHERE id = ?', title.trim(), id);
  }

  /** Deletes its sub-agents' conversations, its plans and its long output too. Its cost and its audit records stay. */
  delete(id: string, home: string): void {
    const family = 'SELECT id FROM conversations WHERE id = ? OR parent_id = ?';
    const entries = `SELECT id FROM entries WHERE conversation_id IN (${family})`;
    const plans = "SELECT id FROM plans WHERE data ->> 'sessionId' = ?";
    const spills = (which: 'IN' | 'NOT IN'): string[] =>
      this.#database
        .all<{ data: string }>(
          `SELECT data FROM entries WHERE conversation_id ${which} (${family}) AND instr(data, '/output/')`,
          id,
          id,
        )
        .flatMap(({ data }) => spillsNamedIn(data, home));
    const own = spills('IN');
    // A fork names the same files.
    const shared = new Set(own.length ? spills('NOT IN') : []);
    this.#database.transaction(() => {
      const row = this.#database.get<ConversationRow>('SELECT owner FROM conversations WHERE id = ?', id);
      if (ownerLives(row?.owner ?? null)) throw new UserError(`Conversation ${id} is open. Leave it first.`);
      this.#database.get('PRAGMA secure_delete = ON');
      this.#database.run(`DELETE FROM entry_words WHERE rowid IN (${entries})`, id, id);
      this.#database.run(`DELETE FROM entries WHERE id IN (${entries})`, id, id);
      this.#database.run(`DELETE FROM conversations WHERE id IN (${family})`, id, id);
      this.#database.run('DELETE FROM jobs WHERE conversation_id = ?', id);
      this.#database.run(`DELETE FROM plan_transitions WHERE plan_id IN (${plans})`, id);
      this.#database.run(`DELETE FROM plans WHERE id IN (${plans})`, id);
      // The index keeps deleted words until it is rewritten, and the write-ahead log old pages until it is emptied.
      this.#database.run("INSERT INTO entry_words (entry_words) VALUES ('optimize')");
    });
    this.#database.get('PRAGMA wal_checkpoint(TRUNCATE)');
    for (const path of own) if (!shared.has(path)) rmSync(path, { force: true });
  }

  fork(row: ConversationRow, copy = this.create()): ConversationLog {
    this.#database.transaction(() => {
      // What its requests changed can be undone in the fork too.
      const inherit = `INSERT INTO changes (tree_id, session_id, request_id, origin, change, undo_id)
        SELECT tree_id, ?, ?, origin, change, undo_id * 0 FROM changes WHERE session_id = ? AND request_id = ? ORDER BY id`;
      for (const [id, entry] of this.open(row).entries())
        this.#database.run(inherit, copy.id, copy.append(entry), row.id, id);
      this.setRunning(copy.id, false);
      this.rename(copy.id, `${row.title ?? ''} (fork)`);
    });
    return copy;
  }
}
