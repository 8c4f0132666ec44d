import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bash, edit, scriptedAgent } from '../support/play.mjs';
import { call, makeProject } from '../support/project.mjs';
import { contentsOf, lines } from './tree.mjs';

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
    bash(
      'rm gone; mkdir dist; echo built > dist/out; (head -1 a; cat node_modules/dep/*; git diff --name-only) > seen',
    ),
    () => expect(project.read('a')).not.toContain('agent'),
    () => project.write('a', lines(9, { 1: 'uncommitted', 9: 'user' })),
    'Finished.',
  );
  expect(project.read('seen')).toBe('uncommitted\ndependency\na\ngone\n');
  expect(project.read('a')).toBe(lines(9, { 1: 'uncommitted', 5: 'agent', 9: 'user' }));
  expect([project.exists('gone'), project.read('dist/out')]).toEqual([false, 'mine']);
  expect(readdirSync(project.path('~/.tongs/worktrees'))).toEqual([]);
  expect(contentsOf(project.path('.git'))).toEqual(repository);

  await agent.say('/undo');
  expect(project.read('a')).toBe(lines(9, { 1: 'uncommitted', 9: 'user' }));
  expect(['gone', 'seen', 'node_modules/dep/index.js'].map(project.exists)).toEqual([true, false, true]);
});

test('on a conflict nothing is merged, the work is kept and the file is named', async () => {
  const project = makeApp();
  const agent = await scriptedAgent(project);
  const user = () => project.write('a', lines(9, { 5: 'user' }));
  const [result] = await agent.play(delegate, edit('a', 'line 5', 'agent'), bash('touch b'), user, 'Finished.');
  const [kept] = readdirSync(project.path('~/.tongs/worktrees'));
  expect(result.text).toMatch(new RegExp(`^(?=.*${kept})(?=.*\\ba\\b)`, 's'));
  expect(project.read(`~/.tongs/worktrees/${kept}/a`)).toContain('agent');
  expect([project.read('a'), project.exists('b')]).toEqual([lines(9, { 5: 'user' }), false]);
});
