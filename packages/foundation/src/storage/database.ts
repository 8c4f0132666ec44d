import { chmodSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import Sqlite from 'better-sqlite3';
import { codeOf, messageOf, UserError } from '../contracts/errors.ts';
import { MIGRATIONS } from './migrations.ts';

const BUSY_TIMEOUT_MS = 30_000;

type Parameter = string | number | bigint | Buffer | null;

/** The one SQLite file. Statements are prepared once, and storage faults become errors that a user can act on. */
export class Database {
  readonly #sqlite: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement<Parameter[]>>();

  constructor(sqlite: Sqlite.Database) {
    this.#sqlite = sqlite;
  }

  run(sql: string, ...parameters: Parameter[]): Sqlite.RunResult {
    return this.#explained(() => this.#prepared(sql).run(...parameters));
  }

  get<Row>(sql: string, ...parameters: Parameter[]): Row | undefined {
    return this.#explained(() => this.#prepared(sql).get(...parameters) as Row | undefined);
  }

  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.#explained(() => this.#prepared(sql).all(...parameters) as Row[]);
  }

  /** Holds the write lock from the start, so that other processes wait instead of failing. */
  transaction<Value>(work: () => Value): Value {
    if (this.#sqlite.inTransaction) return work();
    this.run('BEGIN IMMEDIATE');
    try {
      const value = work();
      this.run('COMMIT');
      return value;
    } finally {
      if (this.#sqlite.inTransaction) this.run('ROLLBACK');
    }
  }

  close(): void {
    this.#sqlite.close();
  }

  #prepared(sql: string): Sqlite.Statement<Parameter[]> {
    const statement = this.#statements.get(sql) ?? this.#sqlite.prepare<Parameter[]>(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #explained<Value>(work: () => Value): Value {
    try {
      return work();
    } catch (error) {
      throw explain(error, this.#sqlite.name);
    }
  }
}

export function openDatabase(path: string): Database {
  try {
    // Naming the addon spares the search for it.
    const nativeBinding = createRequire(import.meta.url).resolve('better-sqlite3/build/Release/better_sqlite3.node');
    const sqlite = new Sqlite(path, { nativeBinding, timeout: BUSY_TIMEOUT_MS });
    keepPrivate(path);
    useWriteAheadLog(sqlite);
    sqlite.exec('PRAGMA synchronous = NORMAL; PRAGMA cache_size = -1024');
    migrate(sqlite);
    return new Database(sqlite);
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
function useWriteAheadLog(sqlite: Sqlite.Database): void {
  for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ; ) {
    try {
      sqlite.exec('PRAGMA journal_mode = WAL');
      return;
    } catch (error) {
      if (!codeOf(error)?.startsWith('SQLITE_BUSY') || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
}

function migrate(sqlite: Sqlite.Database): void {
  const version = (): number => sqlite.pragma('user_version', { simple: true }) as number;
  const found = version();
  if (found === MIGRATIONS.length) return;
  if (found > MIGRATIONS.length)
    throw new UserError(`${sqlite.name} was written by a newer tongs. Upgrade to open it.`);
  sqlite
    .transaction(() => {
      for (const migration of MIGRATIONS.slice(version())) sqlite.exec(migration);
      sqlite.pragma(`user_version = ${MIGRATIONS.length}`);
    })
    .immediate();
}

const CURES: [RegExp, string][] = [
  [/^SQLITE_(FULL|IOERR)/, 'The disk is full or failing. Free some space, then go on with `tongs -c`.'],
  [/^SQLITE_(CORRUPT|NOTADB)/, 'It is damaged and was left as it is. Restore it, or move it aside to start afresh.'],
  [/^SQLITE_(CANTOPEN|READONLY|PERM)/, 'Make it and its folder writable, or set TONGS_HOME to another folder.'],
  [/^SQLITE_BUSY/, 'Another program keeps it locked. Close that program and try again.'],
];

function explain(error: unknown, path: string): unknown {
  if (['MODULE_NOT_FOUND', 'ERR_DLOPEN_FAILED'].includes(codeOf(error) ?? '')) {
    return new UserError(
      `SQLite is not compiled for Node ${process.version}. Install tongs again with this Node, and let npm run the install script of better-sqlite3.`,
    );
  }
  const cure = CURES.find(([code]) => code.test(codeOf(error) ?? ''))?.[1];
  return cure ? new UserError(`Cannot use the database ${path}: ${messageOf(error)}. ${cure}`) : error;
}
