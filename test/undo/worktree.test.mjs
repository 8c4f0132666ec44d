import { readdirSync, statSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bash, edit, scriptedAgent } from '../support/play.mjs';
import { call, makeProject } from '../support/project.mjs';
import { contentsOf, lines, shell } from './tree.mjs';

const delegate = call('agent', { prompt: 'Work.', subagent_type: 'general', worktree: true });

function makeApp() {
  const files = {
    '.gitignore': 'node_modules/\ndist/\n',
    'node_modules/dep/index.js': 'dependency\n',
    'dist/out': 'mine',
  };
  const project = makeProject({ ...files, a: lines(9), gone: '' }, { git: true });
  project.write('a', lines(9, { 1: 'uncommitted' }));
  return project;
}

test("a worktree starts from the user's files and dependencies, merges three-way, and is part of the undo", async () => {
  const project = makeApp();
  const repository = contentsOf(project.path('.git'));
  const agent = await scriptedAgent(project);
  await agent.play(
    delegate,
    edit('a', 'line 5', 'agent'),
    bash('rm gone; echo built > dist/out; (head -1 a; cat node_modules/dep/*; git diff --name-only) > seen'),
    () => expect(project.read('a')).not.toContain('agent'),
    () => project.write('a', lines(9, { 1: 'uncommitted', 9: 'user' })),
    'Finished.',
  );
  expect(project.read('seen')).toBe('uncommitted\ndependency\na\ngone\n');
  expect(project.read('a')).toBe(lines(9, { 1: 'uncommitted', 5: 'agent', 9: 'user' }));
  expect([project.exists('gone'), project.read('dist/out')]).toEqual([false, 'built\n']);
  expect(readdirSync(project.path('~/.tongs/worktrees'))).toEqual([]);
  expect(contentsOf(project.path('.git'))).toEqual(repository);

  await agent.say('/undo');
  expect(project.read('a')).toBe(lines(9, { 1: 'uncommitted', 9: 'user' }));
  expect(['gone', 'seen', 'node_modules/dep/index.js'].map(project.exists)).toEqual([true, false, true]);
});

test('a merge takes tracked files in an ignored folder, but not the removal of a shared folder', async () => {
  const project = makeApp();
  project.write('.env', 'K=1\n');
  project.git('add', '--force', 'dist/out');
  const agent = await scriptedAgent(project);
  await agent.play(delegate, bash('rm -r node_modules; git ls-files .env a > dist/out'), 'Finished.');
  expect([project.read('dist/out'), project.exists('node_modules/dep')]).toEqual(['a\n', true]);
});

test('a file that is written into an ignored folder comes back', async () => {
  const project = makeProject({ '.gitignore': 'reports/\nnotes/\n', 'notes/old.md': 'old\n' }, { git: true });
  const agent = await scriptedAgent(project);
  await agent.play(delegate, bash('mkdir reports; echo a > reports/a.md; echo new >> notes/old.md'), 'Finished.');
  expect([project.read('reports/a.md'), project.read('notes/old.md')]).toEqual(['a\n', 'old\nnew\n']);
});

test("a note that is written into a build's folder comes back, and the build does not", async () => {
  const files = { '.gitignore': 'build/\n', 'build/CMakeCache.txt': 'mine' };
  const project = makeProject(files, { git: true });
  const agent = await scriptedAgent(project);
  const work = 'mkdir build; cd build; echo new | tee report.md config.h CMakeCache.txt';
  await agent.play(delegate, bash(work), 'Finished.');
  const left = ['report.md', 'CMakeCache.txt'].map((name) => project.read(`build/${name}`));
  expect([...left, project.exists('build/config.h')]).toEqual(['new\n', 'mine', false]);
});

test('a large file comes back from a worktree and can be undone', async () => {
  const project = makeProject({ a: '' }, { git: true });
  const agent = await scriptedAgent(project);
  await agent.play(delegate, bash('truncate -s 65M model'), 'Finished.');
  expect(await agent.say('/undo')).toMatch(/^Undone/);
  expect(project.exists('model')).toBe(false);
  await agent.say('/redo');
  expect(statSync(project.path('model')).size).toBe(65 * 2 ** 20);
});

test('a repository that is made in a worktree is merged with its history, which undo leaves', async () => {
  const project = makeProject({ a: '' }, { git: true });
  const agent = await scriptedAgent(project);
  const work = 'git clone -qs . borrower; git init -q lib; cd lib; echo 1 > f; git add f; git commit -qm first';
  const [{ text }] = await agent.play(delegate, bash(work), 'Finished.');
  expect(text).toMatch(/Merged: borrower\/a, lib\/f\.\nNot merged.*: borrower\/\.git\./);
  const history = () => `${shell(project, 'cd lib; git fsck; git log --format=%s; git status --short')}`;
  expect(history()).toBe('first\n');
  expect(await agent.say('/undo')).toMatch(/^Undone/);
  expect(history()).toBe('first\n D f\n');
});

test('a worktree whose only work is a large file stays', async () => {
  const project = makeProject({ a: '' }, { git: true });
  await project.serve([bash('truncate -s 65M video'), 'Done.']);
  await project.run(['-w', 'render', '-p', 'go', '--permission-mode', 'bypassPermissions']);
  expect(`${shell(project, 'ls ~/.tongs/worktrees/*')}`).toBe('a\nvideo\n');
});

test("a worktree runs its own packages, and writing to its dependencies leaves the user's alone", async () => {
  const files = { '.gitignore': 'node_modules/\n', 'packages/lib/name': 'parent\n', 'node_modules/dep/name': 'dep\n' };
  const project = makeProject(files, { git: true });
  symlinkSync('../packages/lib', project.path('node_modules/lib'));
  symlinkSync(project.path('packages/lib'), project.path('node_modules/absolute'));
  const agent = await scriptedAgent(project);
  const work = 'echo own > packages/lib/name; echo more >> node_modules/dep/name; cat node_modules/*/name > seen';
  await agent.play(delegate, bash(work), 'Finished.');
  expect([project.read('seen'), project.read('node_modules/dep/name')]).toEqual(['own\ndep\nmore\nown\n', 'dep\n']);
});

test('when the model fails, only a worktree with work stays; it is listed, and can be merged', async () => {
  const project = makeApp();
  const agent = await scriptedAgent(project);
  await agent.play(delegate, { status: 400 }, delegate, bash('echo half > half'), { status: 400 });
  await agent.close();
  const [kept, ...others] = JSON.parse((await project.run(['jobs', '--json'])).stdout);
  expect([kept.state, kept.files, others]).toEqual(['stopped', 1, []]);
  expect(readdirSync(project.path('~/.tongs/worktrees'))).toHaveLength(1);
  await project.run(['jobs', 'merge', kept.id]);
  expect([project.read('half'), readdirSync(project.path('~/.tongs/worktrees'))]).toEqual(['half\n', []]);
});
