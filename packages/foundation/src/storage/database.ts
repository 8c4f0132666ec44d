import { chmodSync, statSync } from 'node:fs';
import { messageOf, UserError } from '../contracts/errors.ts';
import { MIGRATIONS } from './migrations.ts';
import { loadSqlite, type Sqlite } from './sqlite.ts';

const BUSY_TIMEOUT_MS = 30_000;

type Parameter = string | number | bigint | null;
type Statement = ReturnType<Sqlite['prepare']>;

/** The one SQLite file. Statements are prepared once, and storage faults become errors that a user can act on. */
export class Database {
  readonly #sqlite: Sqlite;
  readonly #path: string;
  readonly #statements = new Map<string, Statement>();

  constructor(sqlite: Sqlite, path: string) {
    this.#path = path;
    this.#sqlite = sqlite;
  }

  run(sql: string, ...parameters: Parameter[]): { changes: number; lastInsertRowid: number } {
    return this.#explained(() => {
      const statement = this.#prepared(sql);
      // The search index makes row ids beyond a safe integer, which would otherwise fail an unrelated statement.
      statement.setReadBigInts(true);
      const { changes, lastInsertRowid } = statement.run(...parameters);
      return { changes: Number(changes), lastInsertRowid: Number(lastInsertRowid) };
    });
  }

  get<Row>(sql: string, ...parameters: Parameter[]): Row | undefined {
    return this.#explained(() => this.#prepared(sql).get(...parameters) as Row | undefined);
  }

  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.#explained(() => this.#prepared(sql).all(...parameters) as Row[]);
  }

  /** Holds the write lock from the start, so that other processes wait instead of failing. */
  transaction<Value>(work: () => Value): Value {
    if (this.#sqlite.isTransaction) return work();
    this.run('BEGIN IMMEDIATE');
    try {
      const value = work();
      this.run('COMMIT');
      return value;
    } finally {
      if (this.#sqlite.isTransaction) this.run('ROLLBACK');
    }
  }

  close(): void {
    if (this.#sqlite.isOpen) this.#sqlite.close();
  }

  #prepared(sql: string): Statement {
    const statement = this.#statements.get(sql) ?? this.#sqlite.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #explained<Value>(work: () => Value): Value {
    try {
      return work();
    } catch (error) {
      throw explain(error, this.#path);
    }
  }
}

export function openDatabase(path: string): Database {
  try {
    const sqlite = new (loadSqlite())(path, { timeout: BUSY_TIMEOUT_MS });
    keepPrivate(path);
    useWriteAheadLog(sqlite);
    // An updated row would leave its old words in the page, where deleting the conversation does not reach them.
    sqlite.exec('PRAGMA synchronous = NORMAL; PRAGMA cache_size = -1024; PRAGMA secure_delete = FAST');
    const database = new Database(sqlite, path);
    migrate(database, sqlite, path);
    return database;
  } catch (error) {
    throw explain(error, path);
  }
}

/** The home folder may be open to others. SQLite gives its side files the mode of the main one. */
function keepPrivate(path: string): void {
  const isOpen = (file: string): boolean => {
    const stats = statSync(file, { throwIfNoEntry: false });
    return !!stats && (stats.mode & 0o077) !== 0 && stats.uid === process.getuid?.();
  };
  if (isOpen(path)) for (const file of [`${path}-wal`, `${path}-shm`, path].filter(isOpen)) chmodSync(file, 0o600);
}

/** SQLite skips its busy handler for this switch, so processes that create the file together must retry. */
function useWriteAheadLog(sqlite: Sqlite): void {
  for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ; ) {
    try {
      sqlite.exec('PRAGMA journal_mode = WAL');
      return;
    } catch (error) {
      if (resultOf(error) !== 'SQLITE_BUSY' || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
}

function migrate(database: Database, sqlite: Sqlite, path: string): void {
  const version = (): number => database.get<{ user_version: number }>('PRAGMA user_version')?.user_version ?? 0;
  const found = version();
  if (found === MIGRATIONS.length) return;
  if (found > MIGRATIONS.length) throw new UserError(`${path} was written by a newer tongs. Upgrade to open it.`);
  database.transaction(() => {
    for (const migration of MIGRATIONS.slice(version())) sqlite.exec(migration);
    sqlite.exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
  });
}

const CURES: [RegExp, string][] = [
  [/^SQLITE_(FULL|IOERR)/, 'The disk is full or failing. Free some space, then go on with `tongs -c`.'],
  [/^SQLITE_(CORRUPT|NOTADB)/, 'It is damaged and was left as it is. Restore it, or move it aside to start afresh.'],
  [/^SQLITE_(CANTOPEN|READONLY|PERM)/, 'Make it and its folder writable, or set TONGS_HOME to another folder.'],
  [/^SQLITE_BUSY/, 'Another program keeps it locked. Close that program and try again.'],
];

const resultOf = (error: unknown): string => (error as { sqliteCodeName?: string } | undefined)?.sqliteCodeName ?? '';

function explain(error: unknown, path: string): unknown {
  const cure = CURES.find(([code]) => code.test(resultOf(error)))?.[1];
  return cure ? new UserError(`Cannot use the database ${path}: ${messageOf(error)}. ${cure}`) : error;
}
