// A home folder as tongs 0.1.0 left it: database version 6 and its store of contents.
import { execFileSync } from 'node:child_process';
import { mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { MIGRATIONS } from '../../packages/foundation/src/storage/migrations.ts';
import { openSqlite } from './sqlite.mjs';

export const RELEASED_ID = '11111111-1111-4111-8111-111111111111';

/** It holds one conversation of one request, made in `folder`. `more(home)` adds rows, and `home.file` contents. */
export function releasedHome({ home, env }, folder, more) {
  mkdirSync(home, { recursive: true });
  const store = join(home, 'checkpoints');
  execFileSync('git', ['init', '-q', '--bare', '--template=', store], { env });
  const database = openSqlite(join(home, 'tongs.db'));
  for (const migration of MIGRATIONS.slice(0, 6)) database.exec(migration);
  database.exec('PRAGMA user_version = 6');
  const insert = (table, row) =>
    database
      .prepare(`INSERT INTO ${table} (${Object.keys(row)}) VALUES (${Object.keys(row).map(() => '?')})`)
      .run(...Object.values(row).map((value) => (typeof value === 'object' ? JSON.stringify(value) : value)));
  const file = (input) => ({
    kind: 'file',
    oid: execFileSync('git', ['--git-dir', store, 'hash-object', '-w', '--stdin'], { env, input }).toString().trim(),
    mode: 0o644,
  });

  const { ino, birthtimeMs } = statSync(folder);
  const place = { project: folder, folder_id: `${ino}-${birthtimeMs || folder}` };
  const message = { role: 'user', content: [{ type: 'text', text: 'old words' }], typed: 'old words' };
  insert('conversations', { id: RELEASED_ID, ...place, title: 'old words', head_id: 1, updated_at: Date.now() });
  insert('entries', { conversation_id: RELEASED_ID, kind: 'message', data: { kind: 'message', message } });
  const request = { session_id: RELEASED_ID, request_id: 1 };
  insert('changes', { ...request, origin: 'request' });
  more({ insert, file, place, request });
  database.close();
}
