import { appendFileSync, mkdirSync, readdirSync, readFileSync, realpathSync, statSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { REPOSITORY } from '../test/support/scratch.mjs';
import { elapsed, median, timed } from './measure.mjs';
import { call, inScratch, many, playCalls, succeed } from './scenes.mjs';

export const title = 'The map and language servers';

const PACKAGES = join(REPOSITORY, 'node_modules/.pnpm');
const SOURCE = /\.(?:[cm]?[jt]s|tsx|pyi?|[ch](?:pp)?)$/;

/** Real source files, spread evenly over the installed packages. */
function sample(count) {
  const walk = (folder) =>
    readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? walk(path) : entry.isFile() && SOURCE.test(path) ? path : [];
    });
  const all = walk(PACKAGES).filter((path) => statSync(path).size <= 2 ** 20);
  if (all.length < count) throw new Error(`Only ${all.length} source files are installed.`);
  const chosen = many(count, (i) => all[Math.floor((i * all.length) / count)]);
  return Object.fromEntries(
    chosen.map((path) => [relative(PACKAGES, path).replaceAll('node_modules/', ''), readFileSync(path)]),
  );
}

async function benchMap(report, count) {
  const files = sample(count);
  const megabytes = Object.values(files).reduce((sum, bytes) => sum + bytes.length, 0) / 1e6;
  await inScratch(files, async (scratch) => {
    const map = () => succeed(scratch, ['map']);
    report(`\`tongs map\`, ${count} files, ${megabytes.toFixed(0)} MB, cold`, await elapsed(map), 'ms', 10_000);
    report('the same, warm', await timed(map, 5), 'ms', 300);
    const afterEdit = () => {
      appendFileSync(scratch.path(Object.keys(files)[0]), '\n');
      return map();
    };
    report('the same, with one file changed', await timed(afterEdit), 'ms');
  });
}

async function benchEdits(report, functions) {
  const body = many(functions, (i) => `export function f${i}(n: number) {\n  return n + ${i};\n}\n`);
  await inScratch({ 'tsconfig.json': {}, 'a.ts': `// mark0\n${body.join('')}` }, async (scratch) => {
    mkdirSync(scratch.path('node_modules'));
    symlinkSync(realpathSync(join(REPOSITORY, 'node_modules/typescript-6')), scratch.path('node_modules/typescript'));
    const hover = call('tool_call', call('lsp', { operation: 'hover', symbol: 'f0' }));
    const edits = many(5, (i) =>
      call('edit', { file_path: 'a.ts', old_string: `// mark${i}`, new_string: `absent${i}();\n// mark${i + 1}` }),
    );
    const { waits, text } = await playCalls(scratch, [hover, ...edits], {
      args: ['--trust', '--permission-mode', 'acceptEdits'],
      env: { PATH: `${scratch.env.PATH}:${join(REPOSITORY, 'node_modules/.bin')}` },
    });
    if (!text.includes("Cannot find name 'absent4'")) throw new Error('No error was reported.');
    report(`an edit with its errors, ${functions * 3} lines of TypeScript`, median(waits.slice(1)), 'ms');
  });
}

export default async (report) => {
  for (const count of [500, 5000]) await benchMap(report, count);
  for (const functions of [100, 1000]) await benchEdits(report, functions);
};
