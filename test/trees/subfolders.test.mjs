import { cpSync, renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bash, read, scriptedAgent, write } from '../support/play.mjs';
import { BYPASS, call, makeProject } from '../support/project.mjs';

const guard = (command) => ({ PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command }] }] });
const sent = (model) => JSON.stringify(model.requests.at(-1).body);

function monorepo(files) {
  const project = makeProject({ 'apps/web/index.js': 'web\n', 'lib/a.js': 'lib\n', ...files }, { git: true });
  return Object.assign(project, { web: project.path('apps/web') });
}

function linkWorktree(project, path) {
  project.git('worktree', 'add', '-q', '-b', 'side', path);
  return project.path(path);
}

test("in a subfolder, the top's deny rules, hooks and commands apply", async () => {
  const project = monorepo({
    '.claude/settings.json': {
      permissions: { deny: ['Read(**/customers.csv)', 'Edit(/lib/**)'] },
      hooks: guard('test "$CLAUDE_PROJECT_DIR" = "$PWD" && sh scripts/guard.sh'),
    },
    '.claude/commands/greet.md': 'Say a friendly word.',
    'scripts/guard.sh': 'echo guarded >&2; exit 2',
    'apps/web/customers.csv': 'telltale',
  });
  const agent = await scriptedAgent(project, { cwd: project.web, trust: true });
  const results = await agent.play(read('customers.csv'), write('../../lib/b.js', ''), bash('true'), read('index.js'));
  expect(results.map(({ text }) => text)).toEqual(
    ['deny rule Read', 'deny rule Edit', 'guarded', 'web'].map((text) => expect.stringContaining(text)),
  );
  await agent.run('/greet');
  expect(sent(agent.model)).toContain('Say a friendly word.');
});

test("a subfolder's own settings hold there too, and their patterns start in it", async () => {
  const project = monorepo({
    'apps/web/.tongs/settings.json': { permissions: { deny: ['Read(./private/**)'] }, hooks: guard('sh guard.sh') },
    'apps/web/guard.sh': 'echo own guard >&2; exit 2',
    'apps/web/private/a': 'telltale',
    'private/a': 'open',
  });
  const agent = await scriptedAgent(project, { cwd: project.web, trust: true });
  const results = await agent.play(read('private/a'), read('../../private/a'), bash('true'));
  expect(results.map(({ text }) => text)).toEqual(
    ['deny rule', 'open', 'own guard'].map((text) => expect.stringContaining(text)),
  );
});

test('commands start in the subfolder, and the top resumes and undoes its conversation', async () => {
  const project = monorepo();
  const model = await project.serve([bash('pwd; echo new > made; echo new > ../../lib/a.js'), 'Done.', 'Again.']);
  await project.run(['-p', 'first words', ...BYPASS], { cwd: project.web });
  expect(model.requests[1].results[0].text.trim()).toBe(project.web);
  expect((await project.run(['undo'])).stdout).toContain('apps/web/made');
  expect([project.exists('apps/web/made'), project.read('lib/a.js')]).toEqual([false, 'lib\n']);
  await project.run(['-p', 'go on', '-c']);
  expect(sent(model)).toContain('first words');
  expect(sent(model)).toContain(`now start in ${project.root}.`);
});

test("a sub-agent's worktree starts in the same subfolder, and is merged from its top", async () => {
  const project = monorepo();
  const agent = await scriptedAgent(project, { cwd: project.web });
  await agent.play(call('agent', { prompt: 'Write.', worktree: true }), write('made', 'new'), 'Written.');
  expect(project.read('apps/web/made')).toBe('new');
});

test('a repository in the home folder is no project', async () => {
  const project = makeProject({ '~/.claude/rules/.keep': '', '~/notes/a': '', '~/other': 'telltale' });
  project.git('init', '-q', project.userHome);
  const agent = await scriptedAgent(project, { cwd: project.path('~/notes'), permissionMode: 'default' });
  expect((await agent.play(read('../other')))[0].text).toContain('outside the project');
});

test("a linked worktree shares its checkout's settings, trust and approvals, but not its latest conversation", async () => {
  const project = monorepo();
  const side = linkWorktree(project, '../side');
  project.write('.tongs/settings.json', { permissions: { allow: ['Bash(touch *)'] } });
  project.write('../side/.tongs/settings.json', { permissions: { deny: ['Read(lib/**)'] } });
  const answer = ({ kind }) => (kind === 'choice' ? 'trust' : { decision: 'always' });
  const first = await scriptedAgent(project, { permissionMode: 'default', answer });
  await first.play(write('a', ''));
  await first.close();

  expect((await project.run(['-p', 'hi', '-c'], { cwd: side })).stderr).toContain('no conversation');
  const agent = await scriptedAgent(project, { cwd: side, permissionMode: 'default' });
  const results = await agent.play(write('b', ''), bash('touch c'), read('lib/a.js'));
  expect(results.map(({ isError }) => isError)).toEqual([false, false, true]);
  expect(['../side/b', '../side/c', 'b'].map(project.exists)).toEqual([true, true, false]);
  expect(JSON.parse((await project.run(['sessions', '--json'])).stdout)).toHaveLength(2);
});

test('a worktree inside the repository sends only its own instructions', async () => {
  const project = monorepo({ 'CLAUDE.md': 'From the checkout.', '../AGENTS.md': 'From above.' });
  const inner = linkWorktree(project, '.claude/worktrees/side');
  project.write(`${inner}/CLAUDE.md`, 'From the worktree.');
  const model = await project.serve(['Done.']);
  await project.run(['-p', 'hi'], { cwd: inner });
  expect(sent(model).match(/From [\w ]+\./g)).toEqual(['From above.', 'From the worktree.']);
});

test('undo in a copy of the project changes nothing there, and the original keeps its conversation', async () => {
  const project = makeProject({ a: 'old' });
  await project.serve([bash('echo new > a'), 'Done.']);
  const { session_id: id } = JSON.parse((await project.run(['-p', 'go', '--output-format', 'json', ...BYPASS])).stdout);
  const copy = project.path('../copy');
  cpSync(project.root, copy, { recursive: true, preserveTimestamps: true });
  const { code, stderr } = await project.run(['-p', '/undo', '-r', id], { cwd: copy });
  expect([code, stderr]).toEqual([1, expect.stringContaining(`were made in ${project.root}`)]);
  expect((await project.run(['undo'])).code).toBe(0);
  expect(['a', '../copy/a'].map((path) => project.read(path))).toEqual(['old', 'new\n']);
});

test('a folder that becomes part of a repository, which is then renamed, keeps its undo', async () => {
  const project = makeProject({ 'web/a': 'old' });
  await project.serve([bash('echo new > a'), 'Done.']);
  await project.run(['-p', 'go', ...BYPASS], { cwd: project.path('web') });
  project.git('init', '-q');
  await project.run(['sessions']);
  renameSync(project.root, project.path('../renamed'));
  expect((await project.run(['undo'], { cwd: project.path('../renamed') })).code).toBe(0);
  expect(project.read('../renamed/web/a')).toBe('old');
});

test("from a subfolder, the model knows the repository's top, and the files there by relative names", async () => {
  const project = monorepo();
  const agent = await scriptedAgent(project, { cwd: project.web });
  const results = await agent.play(
    write(project.path('lib/b.js'), 'b'),
    call('grep', { pattern: 'lib', path: '../..' }),
  );
  expect(results.map(({ text }) => text)).toEqual(['Created ../../lib/b.js.', '../../lib/a.js:1:lib']);
  expect(sent(agent.model)).toContain(`a part of the repository ${project.root}`);
});
