import { once } from 'node:events';
import { readdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { cannotRun, lacksSandbox } from '../support/machine.mjs';
import { call, makeProject } from '../support/project.mjs';
import { bareSandbox, bash, play, task } from './support.mjs';

// Nothing is asked in this mode, so only the sandbox stands in a command's way.
const confined = (project, steps) => play(project, steps, { executor: 'sandbox' });

const sandboxTest = test.skipIf(lacksSandbox());

sandboxTest('a command writes in the project and its own /tmp, and nowhere else', async () => {
  const project = makeProject({ '~/notes.txt': 'mine' });
  symlinkSync(project.userHome, project.path('link'));
  const name = `tongs-test-${process.pid}`;
  const { texts } = await confined(project, [
    `echo in > in.txt; echo kept > /tmp/${name}`,
    `cat /tmp/${name}`,
    'echo x > ../out.txt; echo x > ~/notes.txt; echo x > link/notes.txt',
    bash('echo x > ../out.txt', { outside_sandbox: true }),
  ]);
  expect([project.read('in.txt'), texts[1], project.read('~/notes.txt')]).toEqual(['in\n', 'kept', 'mine']);
  expect([project.exists('../out.txt'), project.exists(`/tmp/${name}`)]).toEqual([false, false]);
  expect(texts[2]).toMatch(/wrote ~\/notes.txt in the sandbox's own home.*keeps \S+out.txt read-only/s);
});

sandboxTest("it reaches none of the host's servers, by port or by socket", async () => {
  const project = makeProject({
    'connect.cjs': `const to = process.argv[2];
require('net').connect(+to ? { port: +to, host: '127.0.0.1' } : to.replace('@', '\\0'))
  .on('data', () => process.exit(console.log('connected'))).on('error', (error) => console.log(error.code));`,
  });
  const abstract = `tongs-test-${process.pid}`;
  const places = [{ port: 0, host: '127.0.0.1' }, project.path('in.sock'), project.path('~/out.sock'), `\0${abstract}`];
  const servers = places.map((place) => createServer((socket) => socket.end('hello')).listen(place));
  onTestFinished(() => servers.map((server) => server.close()));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const line = `for to in ${servers[0].address().port} in.sock ~/out.sock @${abstract}; do node connect.cjs $to; done`;
  expect((await play(project, [line])).texts[0]).toBe('connected\nconnected\nconnected\nconnected');
  expect((await confined(project, [line])).texts[0]).toMatch(/^(E[A-Z]+(\n|$)){4}/);
});

sandboxTest("secret files and tongs's own are unreadable, however they are reached", async () => {
  const hidden = ['.env', 'deep/er/.env.local', '../.env', '~/.ssh/id_ed25519', '~/.aws/credentials', '~/.tongs/keys'];
  const project = makeProject({
    ...Object.fromEntries(hidden.map((path) => [path, 'canary'])),
    '.env.example': 'open',
  });
  const addSecret = () => {
    project.write('deep/new.env', 'canary');
    return bash('cat deep/new.env');
  };
  const { texts } = await confined(project, [
    `cat ${hidden.join(' ')} .env.example; ls -A ~/.tongs`,
    'ln -s .env soft; ln .env hard; cp .env copy; cat soft hard copy; grep -r can[a]ry .; echo x > .env',
    addSecret,
    'mv deep node_modules',
    'cat node_modules/er/.env.local node_modules/new.env',
  ]);
  expect(texts.join()).not.toMatch(/canary|tongs\.db/);
  expect(texts[0]).toContain('open');
  expect(texts[4]).toMatch(/(Permission denied.*){2}/s);
  expect(project.read('.env')).toBe('canary');
});

sandboxTest('git shows a true diff although a secret file is tracked', async () => {
  const project = makeProject({ '.env.prod': 'A=1\n', 'a.txt': 'a\n' }, { git: true });
  const { texts } = await confined(project, ['echo b >> a.txt; git status --short; git diff --numstat']);
  expect(texts[0]).toBe(' M a.txt\n1\t0\ta.txt');
  expect(project.git('ls-files', '-v')).toContain('H .env.prod');
});

sandboxTest('protected paths cannot be changed, and new ones are moved aside without a trace', async () => {
  const project = makeProject({ 'tongs.yaml': 'agents: []\n' }, { git: true });
  project.git('init', '-q', 'nested');
  const { texts, agent } = await confined(project, [
    'echo x > .git/hooks/pre-commit; echo x > nested/.git/hooks/pre-commit; rm tongs.yaml; mv .git old',
    'mv nested moved; mkdir .claude; echo {} > .claude/settings.json; ln -s tongs.yaml .mcp.json',
  ]);
  expect(readdirSync(project.root).sort()).toEqual(['.git', 'moved', 'tongs.yaml']);
  expect(['.git/hooks/pre-commit', 'moved/.git/hooks/pre-commit', 'moved/.git'].map(project.exists)).toEqual([
    false,
    false,
    true,
  ]);
  expect(project.read(`${texts[1].match(/moved to (\S+\.claude)/)[1]}/settings.json`)).toBe('{}\n');
  expect(agent.eventsOf('notice').filter(({ text }) => text.includes('protected path'))).toHaveLength(2);
});

sandboxTest(
  'in auto, leaving the sandbox takes an approval, and what was approved stays beside a running task',
  async () => {
    const project = makeProject({ 'out.sh': 'echo x > ../out.txt && mkdir .agents' });
    const asked = [];
    const answer = ({ title }) => asked.push(title) && { decision: 'once' };
    const { texts } = await play(
      project,
      [
        bash('sleep 600', { run_in_background: true }),
        'sh out.sh',
        bash('sh out.sh', { outside_sandbox: true }),
        call('write', { file_path: '.claude/notes.md', content: 'notes' }),
        task('stop', { id: 't1' }),
      ],
      { permissionMode: 'auto', answer },
    );
    expect(texts[1]).toContain('outside_sandbox: true');
    expect(asked).toEqual(['sh out.sh', expect.stringContaining('notes.md')]);
    expect(['../out.txt', '.agents', '.claude/notes.md'].map(project.exists)).toEqual([true, true, true]);
  },
);

test.skipIf(cannotRun('/usr/bin/python3 -m pytest --version') || lacksSandbox())(
  "npm and pytest work, and the user's caches stay as they were",
  async () => {
    const project = makeProject({
      'package.json': { name: 'app', scripts: { test: 'node -p "require(\'dep\')"' } },
      'dep/package.json': { name: 'dep', version: '1.0.0' },
      'dep/index.js': 'module.exports = "dep works";',
      'test_a.py': 'def test_a(tmp_path):\n    (tmp_path / "f").write_text("x")\n',
      '~/.npm/marker': '',
    });
    const { texts } = await confined(project, [
      'npm pack -s ./dep && npm install -s --offline ./dep-1.0.0.tgz && npm test -s',
      '/usr/bin/python3 -m pytest -q',
    ]);
    expect(texts[0]).toContain('dep works');
    expect(texts[1]).toContain('1 passed');
    expect(readdirSync(project.path('~/.npm'))).toEqual(['marker']);
  },
);

sandboxTest("a command inherits no handle on another task's terminal", async () => {
  const list = 'ls -l /proc/self/fd/; read -r _';
  const { texts } = await confined(makeProject(), [
    bash('echo open; cat', { pty: true }),
    list,
    bash(list, { pty: true }),
    task('output', { id: 't2', pattern: '2 ->' }),
  ]);
  for (const text of [texts[1], texts[3]]) expect(text).toContain('2 ->');
  expect(texts.join()).not.toContain('ptmx');
});

sandboxTest("a command in a worktree uses the project's packages, and changes nothing of the project", async () => {
  const project = makeProject({ 'node_modules/dep': 'dep\n', '.env': 'canary', '~/.tongs/trees/a/own': '' });
  const { root } = project;
  const tree = project.path('~/.tongs/trees/a');
  symlinkSync(project.path('node_modules'), `${tree}/node_modules`);
  const sandbox = bareSandbox(project);
  project.onCleanUp(() => sandbox.close());
  const command = `cat node_modules/dep ${root}/.env > own; touch node_modules/cache ${root}/made`;
  const worktree = { id: 2, root: tree, project: root, parent: { id: 1, root, project: root } };
  await (await sandbox.start({ command, cwd: tree, tree: worktree, onOutput() {} }, new AbortController().signal))
    .ended;
  expect(project.read(`${tree}/own`)).toBe('dep\n');
  expect(['node_modules/cache', 'made'].map(project.exists)).toEqual([false, false]);
});

test('where the sandbox does not work, nothing runs unconfined', async () => {
  const project = makeProject({ 'make.sh': 'touch made' });
  project.write('~/bin/.keep', '');
  symlinkSync('/bin/false', project.path('~/bin/bwrap'));
  project.env.PATH = `${project.path('~/bin')}:${project.env.PATH}`;
  expect((await confined(project, ['sh make.sh'])).texts[0]).toContain('the sandbox does not work here');
  expect((await play(project, ['sh make.sh'], { permissionMode: 'auto' })).texts[0]).toContain('needs approval');
  expect(project.exists('made')).toBe(false);
});

sandboxTest('what a Read rule denies is hidden from scripts, searches and diffs of the history', async () => {
  const denied = ['private/a.txt', 'data/pay roll.csv', '~/notes/a.txt'];
  const project = makeProject(
    {
      ...Object.fromEntries([...denied, '.env.old'].map((path) => [path, 'telltale\n'])),
      'node_modules/dep': 'a package\n',
      'data/open.txt': 'plain tale\n',
      'show.sh': 'cat private/* data/* ~/notes/* node_modules/dep',
    },
    { git: true },
  );
  project.git('rm', '-q', '.env.old');
  project.git('commit', '-qm', 'Remove');
  const { texts } = await play(project, ['sh show.sh', 'grep -r tale data', 'git log -p', 'git status --short'], {
    permissionMode: 'auto',
    disallowedTools: ['Read(private/**) Read(*.csv) Read(~/notes/**) Read(node_modules/**) Read(/usr/**)'],
  });
  expect(texts.join()).not.toContain('telltale');
  expect(texts[0]).toContain('a package');
  expect(texts[1]).toContain('plain tale');
  expect(texts[1]).not.toContain('sandbox');
  expect(texts[2]).toContain('+plain tale');
  expect(texts[3]).toBe('(no output)');
  expect(project.exists('.git/info/attributes')).toBe(false);
});

sandboxTest.for(['Read', 'Edit'])(
  'no script runs while %s rules cover more files than can be guarded',
  async (tool) => {
    const files = Array.from({ length: 501 }, (_, index) => [`data/${index}.csv`, 'telltale\n']);
    const project = makeProject({ ...Object.fromEntries(files), 'show.sh': 'cat data/*; touch ran' });
    const run = (rule) =>
      play(project, ['sh show.sh'], { permissionMode: 'auto', disallowedTools: [`${tool}(${rule})`] });
    expect((await run('*.csv')).texts[0]).toMatch(/cover 501 paths.*whole folders/);
    expect(project.exists('ran')).toBe(false);
    await run('data/**');
    expect(project.exists('ran')).toBe(true);
  },
);

sandboxTest('a command that was judged to read cannot write, even if a file is named like a flag', async () => {
  const project = makeProject({ '-omade': '', a: '1\n' });
  const { texts } = await play(project, ['ls | xargs sort', 'ps aux'], { permissionMode: 'default' });
  expect(texts[0]).toContain('Read-only file system');
  expect(project.exists('made')).toBe(false);
  expect(texts[1]).toContain("none of the machine's processes");
});
