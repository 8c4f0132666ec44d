// Guards the aliases of scripts/build/ against new versions of the dependencies.
import { cpSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BYPASS, call, makeProject } from '../support/project.mjs';
import { REPOSITORY } from '../support/scratch.mjs';
import { openTerminal } from '../support/terminal.mjs';
import { MODELS, PROVIDERS } from './models.mjs';

const REPORT = "process.on('exit', () => console.error(process.moduleLoadList.join('\\n')));";

test.each(PROVIDERS)('a request to %s loads no heavy part of Node', async (provider) => {
  const project = makeProject({ '~/report.cjs': REPORT });
  await project.serve(['Hi.'], { providers: [provider] });
  const env = { NODE_OPTIONS: `--require ${project.path('~/report.cjs')}` };
  const { stdout, stderr } = await project.run(['-p', 'hello', '--model', MODELS[provider]], { env });
  expect(stdout).toBe('Hi.\n');
  expect(stderr).toContain('NativeModule http\n');
  expect(stderr.match(/.*(undici|NativeModule zlib).*/g)).toBeNull();
  // Google's SDK has a class that extends ReadableStream.
  if (provider !== 'gemini') expect(stderr).not.toContain('webstreams/readablestream');
});

test('the idle interface has loaded neither child_process nor crypto', async () => {
  const report =
    "process.on('exit', () => fs.writeFileSync(process.env.HOME + '/loaded', process.moduleLoadList.join()));";
  const project = makeProject({ '~/report.cjs': `const fs = require('node:fs'); ${report}` }, { git: true });
  await project.serve([]);
  const tui = openTerminal(project, [], { env: { NODE_OPTIONS: `--require ${project.path('~/report.cjs')}` } });
  await tui.idle();
  tui.press('ctrl+d');
  await tui.exited;
  expect(project.read('~/loaded').match(/NativeModule (child_process|crypto|tty)\b/g)).toEqual(['NativeModule tty']);
});

// Naming `z.core` or importing `{ z }` keeps all of zod, in a chunk that every start loads.
test("the bundle holds none of zod's translations", () => {
  const french = /Trop grand/;
  const zod = join(REPOSITORY, 'packages/foundation/node_modules/zod');
  expect(readFileSync(join(zod, 'v4/locales/fr.js'), 'utf8')).toMatch(french);
  const chunks = join(REPOSITORY, 'dist/chunks');
  expect(readdirSync(chunks).filter((chunk) => french.test(readFileSync(join(chunks, chunk), 'utf8')))).toEqual([]);
});

test('the code cache that a long run saves serves the next start, so it is not written again', async () => {
  const project = makeProject();
  await project.serve(() => ({ text: 'Hi.', delayMs: 800 }));
  const savedAt = async () => {
    expect(await project.run(['-p', 'hello'])).toMatchObject({ code: 0, stderr: '' });
    const cache = project.path('~/.tongs/cache/code');
    return statSync(join(cache, readdirSync(cache)[0], 'start.js')).mtimeMs;
  };
  expect(await savedAt()).toBe(await savedAt());
});

test('a run outlives an upgrade that replaces its files', async () => {
  const project = makeProject({ 'a.txt': 'one\n' });
  const dist = project.path('~/tongs/dist');
  for (const part of ['tongs.cjs', 'chunks.pack', 'sqlite'])
    cpSync(join(REPOSITORY, 'dist', part), join(dist, part), { recursive: true });
  for (const part of ['node_modules', 'templates']) symlinkSync(join(REPOSITORY, part), join(dist, '..', part));
  const edit = call('edit', { file_path: 'a.txt', old_string: 'one', new_string: 'two' });
  await project.serve(({ index }) => {
    rmSync(dist, { recursive: true, force: true });
    return [edit, call('bash', { command: 'cp a.txt b.txt' })][index] ?? 'Done.';
  });
  const run = await project.spawn(process.execPath, [join(dist, 'tongs.cjs'), '-p', 'go', ...BYPASS]).finished;
  expect([run.code, run.stderr, project.read('b.txt')]).toEqual([0, '', 'two\n']);
});
