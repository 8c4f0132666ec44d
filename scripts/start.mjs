// Builds, then becomes tongs, in the folder where `npm start` was typed.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { root, run } from './build/shell.mjs';

run(process.execPath, ['scripts/build.mjs']);
process.chdir(process.env.INIT_CWD ?? '.');
createRequire(import.meta.url)(join(root, 'dist/tongs.cjs'));
