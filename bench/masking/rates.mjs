// Prints both error rates of masking. Usage: node bench/masking/rates.mjs [FOLDER...]
// Without folders, it downloads the packages below with npm and pip, and runs none of their code.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { loadMasker } from './load.mjs';
import { missed, plant } from './planted.mjs';

// The masker was not tuned on any of these. If you tune on them, choose others.
const NPM =
  '@hapi/hapi@21.3.12 @apollo/server@4.11.3 rxjs@7.8.1 lodash@4.17.21 vue@3.5.13 svelte@5.19.0 puppeteer-core@24.1.0 mongodb@6.12.0 drizzle-orm@0.38.4 bullmq@5.34.10 winston@3.17.0 got@14.4.5';
const PIP =
  'sphinx==8.1.3 pytest==8.3.4 djangorestframework==3.15.2 starlette==0.45.2 alembic==1.14.1 pydantic==2.10.5 elasticsearch==8.17.0 wagtail==6.3.2 ipython==8.31.0 sentry-sdk==2.20.0 poetry==2.0.1 networkx==3.4.2';
const SOURCE = /\.(?:[cm]?js|tsx?|py|go|rs|java|rb|php|[ch])$/;
const SEEDS = 100;

const scratch = mkdtempSync(join(tmpdir(), 'tongs-rates-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

function download() {
  const cwd = join(scratch, 'packages');
  mkdirSync(cwd);
  const run = (program, ...args) => execFileSync(program, args, { cwd, encoding: 'utf8' });
  for (const archive of run('npm', 'pack', '--silent', ...NPM.split(' '))
    .trim()
    .split('\n')) {
    const folder = archive.replace(/\.tgz$/, '');
    mkdirSync(join(cwd, folder));
    run('tar', 'xzf', archive, '-C', folder);
  }
  run('pip', 'install', '-q', '--no-deps', '--no-compile', '--only-binary=:all:', '--target=.', ...PIP.split(' '));
  return [cwd];
}

const SecretMasker = await loadMasker();
/** As the first read of a conversation is masked. */
const masked = (text) => new SecretMasker().mask(text, 'learn');

const misses = Array.from(
  { length: SEEDS },
  (_, seed) => plant(`rates ${seed}`).flatMap(({ text, secrets }) => missed(secrets, masked(text))).length,
);
const all = misses.reduce((sum, count) => sum + count);
console.log(`Missed: ${all} of ${SEEDS * 200} secrets; in the worst set of 200, ${Math.max(...misses)}.`);

let [lines, changed] = [0, 0];
for (const folder of process.argv.length > 2 ? process.argv.slice(2) : download())
  for (const file of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    if (!file.isFile() || !SOURCE.test(file.name)) continue;
    const path = join(file.parentPath, file.name);
    const text = readFileSync(path, 'utf8');
    const [before, after] = [text.split('\n'), masked(text).split('\n')];
    lines += before.length;
    for (const [index, line] of after.entries()) {
      if (line === before[index]) continue;
      changed++;
      const at = Math.max(0, line.indexOf('[masked:') - 60);
      console.log(`  ${relative(folder, path)}:${index + 1}: ${line.slice(at, at + 140).trim()}`);
    }
  }
console.log(`Changed: ${changed} of ${lines} lines, or ${((changed / lines) * 1e5).toFixed(2)} in 100,000.`);
