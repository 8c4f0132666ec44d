import { existsSync, rmSync, statSync } from 'node:fs';
import { UserError } from '../contracts/errors.ts';
import { spillsNamedIn } from '../files/index.ts';
import { randomUuid } from '../random/index.ts';
import type { Database } from './database.ts';
import { ConversationLog } from './log.ts';
import { ownerLives, ownerName } from './owner.ts';

export interface ConversationRow {
  id: string;
  project: string;
  title: string | null;
  head: number;
  updatedAt: number;
  owner: string | null;
  running: number;
}

const SELECT = `SELECT id, project, title, head_id AS head, updated_at AS updatedAt, owner, running
                FROM conversations WHERE parent_id IS NULL`;

/** The conversations in the database, as seen from one project. */
export class ConversationStore {
  readonly #database: Database;
  /** The folder's identity on disk outlasts a rename. */
  readonly place: { project: string; folderId: string };

  constructor(database: Database, project: string) {
    this.#database = database;
    const { ino, birthtimeMs } = statSync(project);
    this.place = { project, folderId: `${ino}-${birthtimeMs || project}` };
  }

  create(parentId?: string, id = randomUuid()): ConversationLog {
    return new ConversationLog(this.#database, { id, ...this.place, parentId });
  }

  /** This project's conversations, newest first, also from before its folder was renamed. */
  list(limit = -1): ConversationRow[] {
    const { project, folderId } = this.place;
    const sql = `${SELECT} AND (project = ? OR folder_id = ?) ORDER BY head_id DESC LIMIT ?`;
    return this.#database.all(sql, project, folderId, limit);
  }

  listEverywhere(): ConversationRow[] {
    return this.#database.all(`${SELECT} ORDER BY head_id DESC`);
  }

  /** This project's, then those whose folder is gone: a project that moved to another disk is among them. */
  listResumable(): ConversationRow[] {
    const own = this.list();
    const ids = new Set(own.map((row) => row.id));
    return [...own, ...this.listEverywhere().filter((row) => !ids.has(row.id) && !existsSync(row.project))];
  }

  /** By id or its unique beginning, in any project. Without an id, this project's latest. */
  find(id?: string): ConversationRow {
    const rows = id
      ? this.#database.all<ConversationRow>(`${SELECT} AND substr(id, 1, ?) = ?`, id.length, id.toLowerCase())
      : this.list(1);
    if (rows.length > 1) throw new UserError(`Several conversations start with "${id}". Give more of the id.`);
    if (rows[0]) return rows[0];
    throw new UserError(
      id
        ? `There is no conversation "${id}". \`tongs sessions\` lists them.`
        : `There is no conversation in ${this.place.project} yet. Start one with \`tongs\`.`,
    );
  }

  /** For reading. Call `claim` before appending. */
  open(row: ConversationRow): ConversationLog {
    return new ConversationLog(this.#database, { id: row.id, ...this.place }, row.head);
  }

  /** Makes this process the only writer. Returns nothing if another one is. */
  claim(id: string): ConversationLog | undefined {
    return this.#database.transaction(() => {
      const row = this.find(id);
      if (ownerLives(row.owner)) return undefined;
      this.#database.run(
        'UPDATE conversations SET owner = ?, running = 0, project = ?, folder_id = ? WHERE id = ?',
        ownerName(),
        this.place.project,
        this.place.folderId,
        row.id,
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
      if (ownerLives(this.find(id).owner)) throw new UserError(`Conversation ${id} is open. Leave it first.`);
      this.#database.get('PRAGMA secure_delete = ON');
      this.#database.run(`DELETE FROM entry_words WHERE rowid IN (${entries})`, id, id);
      this.#database.run(`DELETE FROM entries WHERE id IN (${entries})`, id, id);
      this.#database.run(`DELETE FROM conversations WHERE id IN (${family})`, id, id);
      this.#database.run(`DELETE FROM plan_transitions WHERE plan_id IN (${plans})`, id);
      this.#database.run(`DELETE FROM plans WHERE id IN (${plans})`, id);
      // The index keeps deleted words until it is rewritten, and the write-ahead log old pages until it is emptied.
      this.#database.run("INSERT INTO entry_words (entry_words) VALUES ('optimize')");
    });
    this.#database.get('PRAGMA wal_checkpoint(TRUNCATE)');
    for (const path of own) if (!shared.has(path)) rmSync(path, { force: true });
  }

  fork(row: ConversationRow): ConversationLog {
    const copy = this.create();
    this.#database.transaction(() => {
      for (const entry of this.open(row).entries()) copy.append(entry);
      this.setRunning(copy.id, false);
      this.rename(copy.id, `${row.title ?? ''} (fork)`);
    });
    return copy;
  }
}
