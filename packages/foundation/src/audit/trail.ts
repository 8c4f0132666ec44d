import { UserError } from '../contracts/errors.ts';
import type { AuditLog, AuditRecord } from '../contracts/guards.ts';
import type { Database } from '../storage/index.ts';

const PAGE = 1000;
/** A record cannot change, so it may name a folder that its conversation has since left for the project. */
const IN_PROJECT = `project = ? OR iif(json_valid(record), record ->> 'sessionId', '') IN
  (SELECT c.id FROM conversations c JOIN trees ON trees.id = tree_id WHERE trees.project = ?)`;

export type AuditEntry = AuditRecord & { id: number; time: string; project: string; hash: string };

interface Row {
  id: number;
  project: string;
  record: string;
  hash: string;
}

/** `node:crypto` loads with the first record, which no request waits for. */
const hashOf = (previous: string, { id, project, record }: Omit<Row, 'hash'>): string =>
  process.getBuiltinModule('node:crypto').hash('sha256', JSON.stringify([previous, id, project, record]));

/** One chain for all projects. Each record's hash covers the one before it, so that none can change unnoticed. */
export class AuditTrail implements AuditLog {
  readonly #database: Database;
  readonly #project: string;

  constructor(database: Database, project: string) {
    this.#database = database;
    this.#project = project;
  }

  record(fields: AuditRecord): void {
    const record = JSON.stringify({ time: new Date().toISOString(), ...fields });
    this.#database.transaction(() => {
      const previous = this.#database.get<Row>('SELECT hash FROM audit ORDER BY id DESC LIMIT 1')?.hash ?? '';
      const row = { id: this.#written() + 1, project: this.#project, record };
      this.#database.run(
        'INSERT INTO audit (id, project, record, hash) VALUES (?, ?, ?, ?)',
        row.id,
        row.project,
        record,
        hashOf(previous, row),
      );
    });
  }

  /** The newest `limit` records, oldest first. */
  list({
    everywhere = false,
    sessionId,
    limit = -1,
  }: {
    everywhere?: boolean;
    sessionId?: string;
    limit?: number;
  }): AuditEntry[] {
    return this.#database
      .all<Row>(
        `SELECT * FROM audit WHERE (? OR ${IN_PROJECT}) AND (? = '' OR instr(record, ?)) ORDER BY id DESC LIMIT ?`,
        Number(everywhere || sessionId !== undefined),
        this.#project,
        this.#project,
        sessionId ?? '',
        `"sessionId":"${sessionId}"`,
        limit,
      )
      .reverse()
      .map(({ id, project, record, hash }) => {
        try {
          return { id, ...JSON.parse(record), project, hash };
        } catch {
          throw new UserError(`Audit record ${id} is damaged. \`tongs audit verify\` checks the whole log.`);
        }
      });
  }

  verify(): { records: number; head: string; problem?: string } {
    const written = this.#written();
    let [records, head] = [0, ''];
    for (let page = this.#after(0); page.length; page = this.#after(records)) {
      for (const row of page) {
        if (row.id !== records + 1) return { records, head, problem: `Record ${records + 1} is missing.` };
        if (row.hash !== hashOf(head, row)) return { records, head, problem: `Record ${row.id} was changed.` };
        [records, head] = [row.id, row.hash];
      }
    }
    return {
      records,
      head,
      problem: records < written ? `The records from ${records + 1} on are missing.` : undefined,
    };
  }

  #after(id: number): Row[] {
    return this.#database.all('SELECT * FROM audit WHERE id > ? ORDER BY id LIMIT ?', id, PAGE);
  }

  /** SQLite's own counter, which deleting the last rows does not turn back. */
  #written(): number {
    return this.#database.get<{ seq: number }>("SELECT seq FROM sqlite_sequence WHERE name = 'audit'")?.seq ?? 0;
  }
}
