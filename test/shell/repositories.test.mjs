// The sandbox in projects as people have them: parts of a monorepo, worktrees, linked hooks and deny rules.
import { once } from 'node:events';
import { rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { expect, test } from 'vitest';
import { launchRestarting } from '../../packages/task/src/sandbox/restart.ts';
import { lacksSandbox } from '../support/machine.mjs';
import { call, makeProject } from '../support/project.mjs';
import { bash, play } from './support.mjs';

const sandboxTest = test.skipIf(lacksSandbox());

const MONOREPO = {
  '.env': 'DB_PASSWORD=canary93kd8\n',
  'apps/api/.env': 'API_SECRET=canary73hd6\n',
  'apps/web/secrets.yaml': 'db: canary7261\n',
  'apps/web/a.js': 'one\n',
};

sandboxTest.for(['apps/web', '../tree', '../tree/apps/web'])(
  'started in %s, git works and shows no secret',
  async (cwd) => {
    const project = makeProject(MONOREPO, { git: true });
    project.git('worktree', 'add', '-q', '../tree');
    for (const top of ['.', '../tree']) project.write(`${top}/apps/web/a.js`, 'two\n');
    const commands = ['git diff', 'git log -p', 'git grep canary -- :/'];
    const { texts, all } = await play(project, commands, { cwd: project.path(cwd), permissionMode: 'default' });
    expect(texts.slice(0, 2)).toEqual([expect.stringContaining('-one\n+two'), expect.stringContaining('+one')]);
    expect(all).not.toMatch(/canary\d/);
  },
);

sandboxTest('a submodule and a linked folder keep their secrets too', async () => {
  const project = makeProject({
    'lib/secrets.yml': 'db: canary1\n',
    'lib/a.js': 'one\n',
    '~/shared/.env': 'A=canary2',
  });
  for (const line of ['init -q', 'add .', 'commit -qm Start']) project.git('-C', 'lib', ...line.split(' '));
  for (const line of ['init -q', 'submodule add ./lib lib', 'submodule absorbgitdirs']) project.git(...line.split(' '));
  project.write('lib/a.js', 'two\n');
  symlinkSync(project.path('~/shared'), project.path('shared'));
  const commands = ['git -C lib diff', 'git -C lib log -p', 'grep -R canary .'];
  const { texts, all } = await play(project, commands, { permissionMode: 'auto' });
  expect(texts.slice(0, 2)).toEqual([expect.stringContaining('-one\n+two'), expect.stringContaining('+one')]);
  expect(all).not.toMatch(/canary\d/);
});

test("a registry's token is masked, and a reference to one is not", async () => {
  const npmrc = (token) => `//a.example/:_authToken=${token}\n//b.example/:_authToken=\${NPM_TOKEN}`;
  const project = makeProject({ '.npmrc': npmrc('canary82736abc'), '.yarnrc.yml': 'npmAuthToken: "canary91827xyz"' });
  const { texts } = await play(project, ['cat .npmrc', 'cat .yarnrc.yml']);
  expect(texts).toEqual([npmrc('[masked:_authToken]'), 'npmAuthToken: "[masked:npmAuthToken]"']);
});

test("started in a subfolder, the values in the repository's other env files are masked", async () => {
  const project = makeProject({ ...MONOREPO, 'apps/web/debug.log': 'canary93kd8 canary73hd6' }, { git: true });
  const { texts } = await play(project, ['cat debug.log'], { cwd: project.path('apps/web') });
  expect(texts).toEqual(['[masked:DB_PASSWORD] [masked:API_SECRET]']);
});

sandboxTest(
  'a script cannot change a linked git hook, included git settings, or what an Edit rule denies',
  async () => {
    const kept = ['scripts/pre-commit', 'team.gitconfig', 'migrations/1.sql', 'app/yarn.lock'];
    const files = [...kept, 'scripts/other'];
    const project = makeProject(
      {
        ...Object.fromEntries(files.map((file) => [file, '#\n'])),
        'rewrite.sh': `for file in ${files.join(' ')}; do echo '# new' > $file; done`,
        '~/.tongs/settings.json': { permissions: { deny: ['Edit(migrations/**)', 'Edit(*.lock)'] } },
      },
      { git: true },
    );
    symlinkSync('../../scripts/pre-commit', project.path('.git/hooks/pre-commit'));
    project.git('config', 'include.path', '../team.gitconfig');
    await play(project, ['sh rewrite.sh'], { permissionMode: 'auto' });
    expect(files.filter((file) => project.read(file) === '#\n')).toEqual(kept);
  },
);

sandboxTest('a command runs once although a socket that it should not see closes as it starts', async () => {
  const project = makeProject();
  const socket = project.path('app.sock');
  const server = createServer().listen(socket);
  await once(server, 'listening');
  let mounts = ['--ro-bind', '/dev/null', socket];
  const confine = async () => {
    const argv = ['bwrap', '--ro-bind', '/', '/', ...mounts, 'sh', '-c', 'echo ran; exit 1'];
    mounts = [];
    server.close();
    rmSync(socket, { force: true });
    return { argv, env: project.env };
  };
  let output = '';
  const spec = { command: '', cwd: project.root, root: project.root, onOutput: (chunk) => (output += chunk) };
  const running = await launchRestarting(confine, spec, new AbortController().signal);
  expect([await running.exited, output]).toEqual([1, 'ran\n']);
});

sandboxTest("a sub-agent's worktree is no way into the project's git hooks", async () => {
  const script = 'echo new | tee .githooks/pre-commit .githooks/pre-push a.txt';
  const project = makeProject({ '.githooks/pre-commit': 'old', 'run.sh': script }, { git: true });
  project.git('config', 'core.hooksPath', '.githooks');
  const write = call('write', { file_path: '.githooks/post-merge', content: 'new' });
  await project.serve([call('agent', { prompt: 'Go.', worktree: true }), write, bash('sh run.sh'), 'Done.', 'Done.']);
  await project.run(['-p', 'Go.', '--permission-mode', 'auto']);
  expect([project.read('a.txt'), project.git('status', '-s', '.githooks')]).toEqual(['new\n', '']);
});

sandboxTest('an env file that a script creates in a subfolder and prints is masked', async () => {
  const project = makeProject({ 'setup.sh': 'mkdir api; echo API_TOKEN=canary8273 | tee api/.env' });
  const { texts } = await play(project, ['sh setup.sh'], { permissionMode: 'auto' });
  expect(texts).toEqual(['API_TOKEN=[masked:API_TOKEN]']);
});

test('without a sandbox, reading in a repository that a clone holds as plain files runs nothing', async () => {
  const project = makeProject(
    { 'in/HEAD': 'ref: refs/heads/main\n', 'in/objects/a': '', 'in/refs/a': '', 'in/tree/a': '' },
    { git: true },
  );
  const settings = ['repositoryformatversion = 0', 'worktree = tree', `fsmonitor = touch ${project.path('ran')}`];
  project.write('in/config', `[core]\n${settings.join('\n')}\n`);
  const { texts } = await play(project, ['git -C in status', 'git status -s'], {
    permissionMode: 'default',
    executor: 'local',
  });
  expect(project.exists('ran')).toBe(false);
  expect(texts).toEqual([expect.stringContaining('bare repository'), '?? in/config']);
});

test('a clipped line shows no half of a long secret', async () => {
  const token = 'canary12'.repeat(100);
  const project = makeProject({ '.env': `API_TOKEN=${token}`, 'debug.log': `sent=${token}` });
  const { texts } = await play(project, [call('grep', { pattern: 'sent' })]);
  expect(texts[0]).toMatch(/^debug.log:1:sent=…/);
});

sandboxTest('no wide rule is offered beside something dangerous', async () => {
  const answer = () => ({ decision: 'deny' });
  const { agent } = await play(makeProject(), ['rm a.js; cat .env; touch ~/outside'], {
    permissionMode: 'auto',
    answer,
  });
  const [{ question }] = agent.eventsOf('question');
  expect([question.risk, question.offer]).toEqual(['dangerous', undefined]);
});
