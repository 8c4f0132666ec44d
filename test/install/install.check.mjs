// Installs tongs outside the checkout, as users do. `npm run test:install` runs it.
// TONGS_TEST_NODES lists the folders of other versions of Node, which the one install must serve too.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { describe, test } from 'node:test';
import { promisify } from 'node:util';
import { call } from '../support/model/server.mjs';
import { makeScratch, REPOSITORY } from '../support/scratch.mjs';

const BUILT = /^(\.git|\.turbo|node_modules|dist)$|\.generated\.js$/;
const FILES = {
  'sum.mjs': 'export function sum(a, b) {\n  return a - b;\n}\n',
  'check.mjs': "import { sum } from './sum.mjs';\nconsole.log('sum is', sum(2, 3));\n",
  'use.mts':
    "import { createAgent } from 'tongs';\nexport const text: string = (await createAgent().run('hi')).text;\n",
};

/** npm keeps the caller's environment, which holds its registry and cache. */
const npm = (args, cwd) => promisify(execFile)('npm', [...args, '--no-audit', '--no-fund'], { cwd });

/** A repository of the sources as they are now, with nothing installed or built. */
async function setUp(context) {
  const project = makeScratch();
  context.after(project.cleanUp);
  const [source, prefix] = ['source', 'prefix'].map((name) => join(project.base, name));
  cpSync(REPOSITORY, source, { recursive: true, filter: (path) => !BUILT.test(basename(path)) });
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Sources']]) project.git('-C', source, ...args);
  return { project, source, prefix };
}

const OTHER_NODES = process.env.TONGS_TEST_NODES?.split(delimiter) ?? [];

async function checkInstalled(context, prefix, nodeFolder) {
  const project = makeScratch(FILES, { git: true });
  context.after(project.cleanUp);
  if (nodeFolder) project.env.PATH = nodeFolder + delimiter + project.env.PATH;
  const installed = join(prefix, 'lib/node_modules/tongs');
  // File modes do not stop root, so the prefix is mounted read-only.
  const readOnly = (...command) =>
    project.spawn('bwrap', ['--dev-bind', '/', '/', '--ro-bind', prefix, prefix, ...command]).finished;
  const tongs = async (...args) => {
    const { code, stdout, stderr } = await readOnly(join(prefix, 'bin/tongs'), ...args);
    assert.equal(code, 0, stderr);
    return stdout;
  };
  assert.match((await readOnly('touch', join(installed, 'file'))).stderr, /Read-only file system/);

  const model = await project.serve([
    call('grep', { pattern: 'a - b' }),
    call('read', { file_path: 'sum.mjs' }),
    call('edit', { file_path: 'sum.mjs', old_string: 'a - b', new_string: 'a + b' }),
    call('bash', { command: 'node check.mjs' }),
    'Fixed.',
    'Hello.',
  ]);
  assert.equal(await tongs('-p', 'fix the sum', '--permission-mode', 'auto'), 'Fixed.\n');
  assert.match(model.requests[1].results.at(-1).text, /sum\.mjs/);
  assert.match(model.requests[4].results.at(-1).text, /sum is 5/);
  await tongs('undo');
  assert.equal(project.read('sum.mjs'), FILES['sum.mjs']);
  assert.match(await tongs('map'), /sum\.mjs: sum/);
  assert.match(await tongs('skills'), /commit +built-in/);

  const [cache] = readdirSync(join(project.home, 'cache/code'));
  assert.ok(cache.includes((await readOnly('node', '--version')).stdout.trim()));
  assert.ok(existsSync(join(project.home, 'cache/code', cache, 'start.js')));
  assert.match(readFileSync(join(installed, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8'), /^commander .*\n\n.*MIT/m);

  mkdirSync(project.path('node_modules'));
  symlinkSync(installed, project.path('node_modules/tongs'));
  const typed = await readOnly(
    join(REPOSITORY, 'node_modules/.bin/tsc'),
    '--strict',
    '--module',
    'nodenext',
    'use.mts',
  );
  assert.equal(typed.code, 0, typed.stdout);
  const used = await readOnly('node', '--input-type=module', '-e', "console.log((await import('./use.mjs')).text)");
  assert.equal(used.stdout, 'Hello.\n', used.stderr);
}

// One after the other, since they share npm's cache.
describe('installing', () => {
  test('the tarball, with scripts blocked, fixes a bug from a read-only prefix on every Node', async (context) => {
    const { project, source, prefix } = await setUp(context);
    const tarball = (await npm(['pack', '--silent'], source)).stdout.trim();
    await npm(['install', '--global', '--ignore-scripts', '--prefix', prefix, join(source, tarball)], project.base);
    for (const nodeFolder of [undefined, ...OTHER_NODES]) await checkInstalled(context, prefix, nodeFolder);

    const plain = npm(['install', '--global', '--prefix', `${prefix}-plain`, `git+file://${source}`], project.base);
    await assert.rejects(plain, /add --install-links/);
  });

  test('an install from a git URL does the same', async (context) => {
    const { project, source, prefix } = await setUp(context);
    await npm(['install', '--global', '--install-links', '--prefix', prefix, `git+file://${source}`], project.base);
    await checkInstalled(context, prefix);
  });
});
