import { expect, test } from 'vitest';
import { bash, write } from '../support/play.mjs';
import { BYPASS, call } from '../support/project.mjs';
import { jobProject } from './support.mjs';

async function finished(project, ...flags) {
  const id = await project.bg('go', ...BYPASS, ...flags);
  return { id, said: await project.succeed('jobs', 'wait', id) };
}

test("a job that has removed its worktree's .git still has its work merged", async () => {
  const project = await jobProject([bash('echo w > w.txt; rm -rf .git'), 'Done.']);
  const { id } = await finished(project);
  expect((await project.run(['jobs', 'drop', id])).stderr).toContain('1 changed file');
  await project.succeed('jobs', 'merge', id);
  expect([project.read('w.txt'), project.leftovers()]).toEqual(['w\n', []]);
});

test("a job that stashes or cleans away the user's uncommitted work does not merge that away", async () => {
  const script = [bash('mv moved ..; git stash -uq; mv ../moved there; rm old log; echo w > w'), 'Done.'];
  const project = await jobProject(script, { edited: 'a\n', deleted: 'd\n', old: 'o\n', '.gitignore': 'log\n' });
  for (const path of ['edited', 'new/file', 'moved', 'log']) project.write(path, `my ${path}\n`);
  project.git('rm', '-q', 'deleted');
  const { id } = await finished(project);
  expect(await project.succeed('jobs', 'review', id)).not.toContain('my edited');
  expect(await project.succeed('jobs', 'merge', id)).toContain('reverted or deleted: deleted, edited, new/file');
  expect(project.git('status', '--short', '--ignored')).toBe(
    'D  deleted\n M edited\n D old\n?? new/\n?? there\n?? w\n',
  );
});

test('an uncommitted file that a job deletes as its work is deleted by the merge', async () => {
  const project = await jobProject([bash('git status; rm scratch'), 'I did not use git clean.']);
  project.write('scratch', 's');
  await project.succeed('jobs', 'merge', (await finished(project)).id);
  expect(project.exists('scratch')).toBe(false);
});

test('commits on a detached HEAD count as work, and stay after a merge', async () => {
  const project = await jobProject([bash('git checkout -q --detach; git commit -q --allow-empty -m Stray'), 'Done.']);
  const { id } = await finished(project, '-w', 'topic');
  expect((await project.run(['jobs', 'drop', id])).stderr).toContain('1 commit');
  await project.succeed('jobs', 'merge', id);
  expect(project.git('log', '-1', '--format=%s', 'tongs/topic')).toContain('Stray');
});

test('WorktreeRemove runs before a merge, a drop or the end of -w removes one, and its failure is only told', async () => {
  const command = `ls "$(sed 's/.*"worktree_path":"//; s/".*//')" >> "$HOME/seen"; echo Oops >&2; exit 1`;
  const settings = { hooks: { WorktreeRemove: [{ hooks: [{ command }] }] } };
  const script = ({ results, text }) => (results.length || text.includes('idle words') ? 'Done.' : write('b', 'b\n'));
  const project = await jobProject(script, { a: '', '~/.tongs/settings.json': settings });
  expect(await project.succeed('jobs', 'drop', '--force', (await finished(project)).id)).toContain('Oops');
  await project.succeed('-p', '-w', 'idle words');
  await project.succeed('jobs', 'merge', (await finished(project)).id);
  expect([project.read('~/seen'), project.leftovers()]).toEqual(['a\nb\na\na\nb\n', []]);
});

test('a worktree that 0.1.0 left is listed with --all, and dropped only on request', async () => {
  const project = await jobProject([], { a: '', '~/.tongs/worktrees/0123456789ab/work.txt': 'w' });
  expect(JSON.parse(await project.succeed('jobs', '--all', '--json'))).toMatchObject([{ id: '0123456789ab' }]);
  expect((await project.run(['jobs', 'merge', '0123'])).stderr).toMatch(/0\.1\.0.*git status/);
  expect((await project.run(['jobs', 'drop', '0123'])).stderr).toContain('would be lost');
  await project.succeed('jobs', 'drop', '--force', '0123');
  expect(project.leftovers()).toEqual([]);
});

test('wait prints a structured answer, and fails without an answer, as -p does', async () => {
  const project = await jobProject(({ results, tools }) => {
    const answer = tools.find(({ name }) => /structured/i.test(name));
    return answer ? (results.length ? 'Done.' : call(answer.name, { n: 1 })) : ' ';
  });
  const { said } = await finished(project, '-p', '--no-worktree', '--json-schema', '{"type":"object"}');
  expect(said).toBe('{"n":1}');
  const { code, stderr } = await project.run(['jobs', 'wait', await project.bg('go', '--no-worktree')]);
  expect([code, stderr]).toEqual([1, expect.stringContaining('no answer')]);
});
