import { createRequire } from 'node:module';

/** With the program's own addon: two copies of SQLite in one process would drop each other's locks. */
export function openSqlite(path, options = {}) {
  const { DatabaseSync } = createRequire(import.meta.url)(`../../dist/sqlite/${process.platform}-${process.arch}.node`);
  return new DatabaseSync(path, { timeout: 5000, ...options });
}
