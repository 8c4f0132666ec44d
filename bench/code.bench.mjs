import { appendFileSync, mkdirSync, readdirSync, readFileSync, realpathSync, statSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { makeScratch, REPOSITORY } from '../test/support/scratch.mjs';
import { median, succeed, timed } from './measure.mjs';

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
  const chosen = Array.from({ length: count }, (_, i) => all[Math.floor((i * all.length) / count)]);
  return Object.fromEntries(
    chosen.map((path) => [relative(PACKAGES, path).replaceAll('node_modules/', ''), readFileSync(path)]),
  );
}

async function benchMap(report, count) {
  const files = sample(count);
  const megabytes = Object.values(files).reduce((sum, bytes) => sum + bytes.length, 0) / 1e6;
  const project = makeScratch(files);
  try {
    const started = performance.now();
    await succeed(project, ['map']);
    report(`tongs map, ${count} files, ${megabytes.toFixed(0)} MB, cold`, performance.now() - started, 'ms', 10_000);
    report(`tongs map, ${count} files, warm`, await timed(() => succeed(project, ['map'])), 'ms', 300);
    const afterEdit = () => {
      appendFileSync(project.path(Object.keys(files)[0]), '\n');
      return succeed(project, ['map']);
    };
    report(`tongs map, ${count} files, one changed`, await timed(afterEdit, 3), 'ms');
  } finally {
    await project.cleanUp();
  }
}

async function benchEdits(report, functions) {
  const body = Array.from(
    { length: functions },
    (_, i) => `export function f${i}(n: number) {\n  return n + ${i};\n}\n`,
  );
  const project = makeScratch({ 'tsconfig.json': {}, 'a.ts': `// mark0\n${body.join('')}` });
  try {
    mkdirSync(project.path('node_modules'));
    symlinkSync(realpathSync(join(REPOSITORY, 'node_modules/typescript-6')), project.path('node_modules/typescript'));
    const hover = { name: 'lsp', input: { operation: 'hover', symbol: 'f0' } };
    const edits = [0, 1, 2, 3, 4].map((i) => ({
      name: 'edit',
      input: { file_path: 'a.ts', old_string: `// mark${i}`, new_string: `absent${i}();\n// mark${i + 1}` },
    }));
    const calls = [{ name: 'tool_call', input: hover }, ...edits];
    const model = await project.serve(({ results }) => calls[results.length] ?? 'Done.');
    const env = { PATH: `${project.env.PATH}:${join(REPOSITORY, 'node_modules/.bin')}` };
    await succeed(project, ['-p', 'go', '--trust', '--permission-mode', 'acceptEdits'], { env });
    const { requests } = model;
    if (!requests.at(-1).text.includes("Cannot find name 'absent4'")) throw new Error('No error was reported.');
    const times = edits.map((_, i) => requests[i + 2].at - requests[i + 1].finishedAt);
    report(`edit with its errors, ${functions * 3} lines of TypeScript`, median(times), 'ms');
  } finally {
    await project.cleanUp();
  }
}

export default async (report) => {
  for (const count of [500, 5000]) await benchMap(report, count);
  for (const functions of [100, 1000]) await benchEdits(report, functions);
};
