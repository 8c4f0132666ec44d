import { copyFileSync, mkdirSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.mjs';

/**
 * Puts the prebuilt SQLite addons into `dist/`, so that an install runs no script and needs no compiler. They use
 * Node-API 8, which makes one file serve every Node. Returns their package's path, for the notices.
 */
export function copySqlite() {
  const source = realpathSync(join(root, 'packages/foundation/node_modules/@photostructure/sqlite'));
  mkdirSync(join(root, 'dist/sqlite'));
  for (const system of readdirSync(join(source, 'prebuilds'))) {
    for (const file of readdirSync(join(source, 'prebuilds', system))) {
      const name = `${system}${file.includes('musl') ? '-musl' : ''}.node`;
      copyFileSync(join(source, 'prebuilds', system, file), join(root, 'dist/sqlite', name));
    }
  }
  return source;
}
