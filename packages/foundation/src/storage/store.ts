import { codeOf, UserError } from '../contracts/errors.ts';
import { randomUuid } from '../random/index.ts';
import type { Database } from './database.ts';
import { ConversationLog } from './log.ts';

export interface ConversationRow {
  id: string;
  project: string;
  title: string | null;
  head: number;
  updatedAt: number;
  ownerPid: number | null;
  running: number;
}

const SELECT = `SELECT id, project, title, head_id AS head, updated_at AS updatedAt, owner_pid AS ownerPid, running
                FROM conversations WHERE parent_id IS NULL`;

/** The conversations in the database, as seen from one project. */
export class ConversationStore {
  readonly #database: Database;
  readonly #project: string;

  constructor(database: Database, project: string) {
    this.#database = database;
    this.#project = project;
  }

  create(parentId?: string): ConversationLog {
    return new ConversationLog(this.#database, { id: randomUuid(), project: this.#project, parentId });
  }

  /** This project's conversations, newest first. */
  list(): ConversationRow[] {
    return this.#database.all(`${SELECT} AND project = ? ORDER BY head_id DESC`, this.#project);
  }

  /** By id or its unique beginning, in any project. Without an id, this project's latest. */
  find(id?: string): ConversationRow {
    const rows = id
      ? this.#database.all<ConversationRow>(`${SELECT} AND substr(id, 1, ?) = ?`, id.length, id.toLowerCase())
      : this.list().slice(0, 1);
    if (rows.length > 1) throw new UserError(`Several conversations start with "${id}". Give more of the id.`);
    if (rows[0]) return rows[0];
    throw new UserError(
      id
        ? `There is no conversation "${id}". \`tongs sessions\` lists them.`
        : `There is no conversation in ${this.#project} yet. Start one with \`tongs\`.`,
    );
  }

  /** For reading. Call `claim` before appending. */
  open(row: ConversationRow): ConversationLog {
    return new ConversationLog(this.#database, { id: row.id, project: this.#project }, row.head);
  }

  /** Makes this process the only writer. Returns nothing if another one is. */
  claim(id: string): ConversationLog | undefined {
    return this.#database.transaction(() => {
      const row = this.find(id);
      if (isAlive(row.ownerPid)) return undefined;
      this.#database.run(
        'UPDATE conversations SET owner_pid = ?, running = 0, project = ? WHERE id = ?',
        process.pid,
        this.#project,
        row.id,
      );
      return this.open(row);
    });
  }

  release(id: string): void {
    this.#database.run('UPDATE conversations SET owner_pid = NULL, running = 0 WHERE id = ?', id);
  }

  setRunning(id: string, running: boolean): void {
    this.#database.run('UPDATE conversations SET running = ? WHERE id = ?', Number(running), id);
  }

  isRunning(row: ConversationRow): boolean {
    return row.running === 1 && isAlive(row.ownerPid);
  }

  fork(row: ConversationRow): ConversationLog {
    const copy = this.create();
    this.#database.transaction(() => {
      for (const entry of this.open(row).entries()) copy.append(entry);
      this.setRunning(copy.id, false);
    });
    return copy;
  }
}

function isAlive(pid: number | null): boolean {
  try {
    return pid !== null && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
