import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { promisify } from 'node:util';
import { root } from './shell.mjs';

const types = join(root, 'dist/types');
const PUBLIC_FOLDERS = ['agent/src/sdk', 'foundation/src/contracts', 'foundation/src/events'];
const PUBLIC_FILES = [
  'agent/src/create-agent.ts',
  'agent/src/options.ts',
  'core/src/plugins/module.ts',
  'foundation/src/index.ts',
];
const PACKAGES = {
  '@tongs/core/plugins': 'core/src/plugins/module.js',
  '@tongs/foundation': 'foundation/src/index.js',
  '@tongs/foundation/events': 'foundation/src/events/index.js',
  zod: 'zod/v4/classic/external.js',
};

const declarationsIn = (folder) => readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.d.ts'));

/** The SDK's types, which need no other package. Only the public files are read, so this takes a moment. */
export async function writeDeclarations() {
  const packages = join(root, 'packages');
  const inFolders = PUBLIC_FOLDERS.flatMap((folder) => readdirSync(join(packages, folder)).map((f) => join(folder, f)));
  const sources = [...PUBLIC_FILES, ...inFolders.filter((file) => !file.includes('.test.'))];
  const flags = '--ignoreConfig --declaration --emitDeclarationOnly --noCheck --noResolve --target es2023 --rootDir .';
  await promisify(execFile)(join(root, 'node_modules/.bin/tsc'), [...flags.split(' '), '--outDir', types, ...sources], {
    cwd: packages,
  });
  for (const path of declarationsIn(types).map((file) => join(types, file))) {
    const local = (specifier) =>
      specifier in PACKAGES
        ? `./${relative(dirname(path), join(types, PACKAGES[specifier]))}`
        : specifier.replace(/\.ts$/, '.js');
    const text = readFileSync(path, 'utf8')
      .replace(/from '([^']+)'/g, (_, specifier) => `from '${local(specifier)}'`)
      .replaceAll('NodeJS.ProcessEnv', 'Record<string, string | undefined>')
      .replace(/\bBuffer\b/g, 'Uint8Array');
    writeFileSync(path, text);
  }

  const zod = realpathSync(join(packages, 'agent/node_modules/zod'));
  mkdirSync(join(types, 'zod'));
  const used = declarationsIn(join(zod, 'v4')).filter((file) => /^(classic|core|locales)\//.test(file));
  for (const file of ['LICENSE', ...used.map((name) => `v4/${name}`)])
    cpSync(join(zod, file), join(types, 'zod', file));
}
