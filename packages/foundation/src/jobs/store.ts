import type { AgentEvent, RunResult } from '../contracts/protocol.ts';
import { type ConversationRow, type Database, ownerLives, ownerName } from '../storage/index.ts';

export type JobState = 'running' | 'waiting' | 'done' | 'failed' | 'stopped';

export interface JobResult {
  run: RunResult;
  /** What `-p --output-format json` would have printed. */
  json: { structured_output?: unknown };
  /** What was shown of the last request, and is not in the log. */
  remarks: AgentEvent[];
}

export interface Job {
  id: string;
  treeId: number;
  conversationId: string;
  title: string;
  /** What its agent is started with. */
  options: { cwd: string; [name: string]: unknown };
  /** The messages that its log does not hold yet. */
  pending: string[];
  /** As its process last wrote it. `stateOf` tells how it is now. */
  state: JobState;
  doing: string;
  result: JobResult | null;
  owner: string | null;
  updatedAt: number;
}

const COLUMNS: Record<keyof Job, string> = {
  id: 'id',
  treeId: 'tree_id',
  conversationId: 'conversation_id',
  title: 'title',
  options: 'options',
  pending: 'pending',
  state: 'state',
  doing: 'doing',
  result: 'result',
  owner: 'owner',
  updatedAt: 'updated_at',
};
const SELECT = `SELECT ${Object.entries(COLUMNS).map(([field, column]) => `${column} AS ${field}`)} FROM jobs`;

export const isUnfinished = (state: JobState): boolean => state === 'running' || state === 'waiting';

/** There is no daemon: work whose process is gone has stopped. */
export const stateOf = ({ state, owner }: Job): JobState =>
  isUnfinished(state) && !ownerLives(owner) ? 'stopped' : state;

function cellsOf(change: Partial<Job>) {
  const fields = Object.entries({ ...change, updatedAt: Date.now() });
  return {
    columns: fields.map(([field]) => COLUMNS[field as keyof Job]),
    values: fields.map(([, value]) => (value !== null && typeof value === 'object' ? JSON.stringify(value) : value)),
  };
}

/** The jobs of all projects. */
export class JobStore {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  all(): Job[] {
    return this.#select('ORDER BY rowid');
  }

  get(id: string): Job | undefined {
    return this.#select('WHERE id = ?', id)[0];
  }

  /** It takes the place of one with the same id. */
  add(job: Omit<Job, 'doing' | 'result' | 'owner' | 'updatedAt'>): Job {
    const { columns, values } = cellsOf(job);
    this.#database.run(`INSERT OR REPLACE INTO jobs (${columns}) VALUES (${columns.map(() => '?')})`, ...values);
    return this.get(job.id) as Job;
  }

  update(id: string, change: Partial<Job>): void {
    const { columns, values } = cellsOf(change);
    this.#database.run(`UPDATE jobs SET ${columns.map((column) => `${column} = ?`)} WHERE id = ?`, ...values, id);
  }

  /** Makes this process the job's only one. Returns nothing if another one is. */
  claim(id: string): Job | undefined {
    return this.#database.transaction(() => {
      const job = this.get(id);
      if (!job || ownerLives(job.owner)) return undefined;
      this.#database.run('UPDATE jobs SET owner = ? WHERE id = ?', ownerName(), id);
      return job;
    });
  }

  release(id: string): void {
    this.#database.run('UPDATE jobs SET owner = NULL WHERE id = ? AND owner = ?', id, ownerName());
  }

  remove(id: string): void {
    this.#database.run('DELETE FROM jobs WHERE id = ?', id);
  }

  #select(rest: string, ...values: string[]): Job[] {
    type Stored = 'options' | 'pending' | 'result';
    return this.#database
      .all<Omit<Job, Stored> & Record<Stored, string>>(`${SELECT} ${rest}`, ...values)
      .map(({ options, pending, result, ...row }) => ({
        ...row,
        options: JSON.parse(options),
        pending: JSON.parse(pending),
        result: JSON.parse(result),
      }));
  }
}

/** Tells a conversation's state: that of its job, or else whether a tongs has it open. */
export function statesByConversation(database: Database): (row: ConversationRow) => JobState | 'open' | null {
  const jobs = new Map(new JobStore(database).all().map((job) => [job.conversationId, job]));
  return ({ id, owner, running }) => {
    const job = jobs.get(id);
    if (ownerLives(owner) && owner !== job?.owner) return running ? 'running' : 'open';
    return job ? stateOf(job) : null;
  };
}
