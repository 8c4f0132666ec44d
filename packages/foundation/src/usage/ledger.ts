import { promptTokens, type Usage } from '../contracts/message.ts';
import { type Database, ownerLives, ownerName } from '../storage/index.ts';
import { localTime } from '../text/index.ts';

export interface Totals extends Omit<Usage, 'costUsd'> {
  requests: number;
  /** Of the requests whose price is known. */
  knownUsd: number;
  /** Requests whose price is not. */
  unpriced: number;
}

const GROUPS = { conversation: 'conversation_id', day: 'day', month: 'substr(day, 1, 7)', model: 'model' };
export type Grouping = keyof typeof GROUPS;

export type Filter = { conversation: string } | { since: string };

const SUMS = `count(*) AS requests, total(input) AS input, total(output) AS output, total(cache_read) AS cacheRead,
              total(cache_write) AS cacheWrite, total(cost_usd) AS knownUsd, count(*) - count(cost_usd) AS unpriced`;

const condition = (filter: Filter): [string, string] =>
  'since' in filter ? ['day >= ?', filter.since] : ['conversation_id = ?', filter.conversation];

/** `YYYY-MM-DD` in local time. */
export const today = (): string => localTime(Date.now()).slice(0, 'YYYY-MM-DD'.length);

/** Null if part of it is unknown. */
export const costUsd = (totals: Totals): number | null => (totals.unpriced ? null : totals.knownUsd);

export const cacheHitRate = (totals: Totals): number => totals.cacheRead / (promptTokens(totals) || 1);

/** What every request used, in all projects and processes. */
export class UsageLedger {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  record(conversationId: string, model: string, usage: Usage): void {
    const { input, output, cacheRead, cacheWrite, costUsd } = usage;
    this.#database.run(
      `INSERT INTO usage (conversation_id, day, model, input, output, cache_read, cache_write, cost_usd)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
      ...[conversationId, today(), model, input, output, cacheRead, cacheWrite, costUsd ?? null],
    );
  }

  /** Shows `decide` what the requests under way in all processes hold of each budget. Until it returns, that stays. */
  withHolds<Value>(decide: (heldOf: (budget: string) => number) => Value): Value {
    return this.#database.transaction(() => {
      type Hold = { id: number; owner: string; budget: string; amount: number };
      const holds = this.#database.all<Hold>('SELECT rowid AS id, * FROM holds').filter(({ id, owner }) => {
        return ownerLives(owner) || void this.#database.run('DELETE FROM holds WHERE rowid = ?', id);
      });
      return decide((wanted) => holds.reduce((sum, { budget, amount }) => sum + (budget === wanted ? amount : 0), 0));
    });
  }

  /** Returns the function that gives it back. */
  hold(budget: string, amount: number): () => void {
    const { lastInsertRowid: id } = this.#database.run(
      'INSERT INTO holds VALUES (?, ?, ?)',
      ownerName(),
      budget,
      amount,
    );
    return () => void this.#database.run('DELETE FROM holds WHERE rowid = ?', id);
  }

  total(filter: Filter): Totals {
    const [where, value] = condition(filter);
    return this.#database.get(`SELECT ${SUMS} FROM usage WHERE ${where}`, value) as Totals;
  }

  /** The most recently used first. */
  grouped(by: Grouping, filter: Filter): (Totals & { key: string })[] {
    const [where, value] = condition(filter);
    return this.#database.all(
      `SELECT ${GROUPS[by]} AS key, ${SUMS} FROM usage WHERE ${where} GROUP BY key ORDER BY max(rowid) DESC`,
      value,
    );
  }
}
