import { readdirSync, statSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { lacksSandbox } from '../support/machine.mjs';
import { bash, scriptedAgent } from '../support/play.mjs';
import { makeProject } from '../support/project.mjs';
import { contentsOf, shell } from './tree.mjs';

const SET_UP = `git checkout -qb feat; echo feat > a; echo only > f; git add -A; git commit -qm feat; git tag -am one v1
git checkout -q main; echo main > a; git commit -qam main; echo draft > b; git stash -q; git pack-refs --all`;

function repository() {
  const project = makeProject({ a: 'start\n', b: 'b\n' }, { git: true });
  shell(project, SET_UP);
  const state = () => ({
    git: `${shell(project, 'git status --show-stash; git show-ref --head; git stash list; git ls-files -s; git fsck --no-dangling')}`,
    files: Object.entries(contentsOf(project.root))
      .filter(([path]) => !/^\.git(\/|$)/.test(path))
      .sort(),
  });
  return Object.assign(project, { state });
}

test.for([
  ['a checkout', 'git checkout feat'],
  ['a commit on a new branch', 'git checkout -b new/one; echo 1 > c; git add c; git commit -m c'],
  ['deleted refs', 'git branch -D feat; git tag -d v1'],
  ['the stash', 'git stash pop; echo more > a; git stash'],
  ['a merge in conflict', 'git merge feat'],
  ['a rebase in conflict', 'git rebase feat'],
  ['a confined reset', 'git reset --hard HEAD~; git branch -D feat', 'sandbox'],
])('undo takes back %s, and redo makes it again', async ([, command, executor], { skip }) => {
  skip(!!executor && !!lacksSandbox());
  const project = repository();
  const before = project.state();
  const agent = await scriptedAgent(project, { executor });
  await agent.play(bash(command));
  const after = project.state();
  expect(after).not.toEqual(before);
  expect(await agent.say('/undo')).toMatch(/^Undone(?!.*No command named)/s);
  expect(project.state()).toEqual(before);
  await agent.say('/redo');
  expect(project.state()).toEqual(after);
});

test.for([
  [
    'deleted remote-tracking refs',
    'git update-ref refs/remotes/o/packed HEAD; git pack-refs --all; git update-ref refs/remotes/o/a/loose HEAD',
    'git branch -rd o/packed o/a/loose',
  ],
  [
    'the order of stashes from one second',
    'for n in 1 2 3; do echo $n > a; GIT_COMMITTER_DATE="4000000000 +0000" git stash push -qm $n; done',
    'git stash drop stash@{2}',
  ],
  ['an intent to add', 'echo 1 | tee new "ne*" news; chmod +x new; git add -N new "ne\\*"', 'git commit -am new'],
  ["the mode of the project's folder", 'true', 'chmod 700 .'],
])('undo restores %s', async ([, setUp, command]) => {
  const project = repository();
  shell(project, setUp);
  const state = () => [project.state().git.replace(/^100755(?=.*new$)/m, '100644'), statSync(project.root).mode];
  const before = state();
  const agent = await scriptedAgent(project);
  await agent.play(bash('true'), bash(command));
  const after = state();
  expect(after).not.toEqual(before);
  for (const [word, goal] of Object.entries({ undo: before, redo: after })) {
    expect(await project.run([word])).toMatchObject({ code: 0 });
    expect(state()).toEqual(goal);
  }
});

test.skipIf(lacksSandbox())('what git did in the sandbox is taken over when tongs is killed', async () => {
  const project = repository();
  project.write('a', 'mine');
  await project.serve([bash('git stash -q; echo 1 > b; git commit -qam agent; touch ready; sleep 100')]);
  const child = project.start(['-p', 'go', '--permission-mode', 'auto']);
  await vi.waitFor(() => expect(project.exists('ready')).toBe(true), 20_000);
  child.kill('SIGKILL');
  await vi.waitFor(() => expect(readdirSync(project.env.TMPDIR)).toEqual([]), 20_000);
  expect([project.git('show', 'stash:a'), project.git('log', '-1', '--format=%s')]).toEqual(['mine', 'agent\n']);
  expect(project.git('status', '--short')).toBe('?? ready\n');
});

test.skipIf(lacksSandbox())("so is what a command's child did after the command had returned", async () => {
  const project = repository();
  project.write('a', 'mine');
  const child = '(until test -e go; do sleep 0.05; done; git stash -q; touch ready; sleep 100) >/dev/null 2>&1 &';
  const model = await project.serve([bash(`git tag t; ${child}`), () => new Promise(() => {})]);
  const tongs = project.start(['-p', 'go', '--permission-mode', 'auto']);
  await vi.waitFor(() => expect(model.requests).toHaveLength(2), 20_000);
  project.write('go', '');
  await vi.waitFor(() => expect(project.exists('ready')).toBe(true), 20_000);
  tongs.kill('SIGKILL');
  await vi.waitFor(() => expect(readdirSync(project.env.TMPDIR)).toEqual([]), 20_000);
  expect(project.git('show', 'stash:a')).toBe('mine');
});

test.skipIf(lacksSandbox())('a command that is stopped is undone with its commit and its last writes', async () => {
  const project = repository();
  const start = project.git('rev-parse', 'HEAD');
  project.write('go.sh', "trap 'sleep 0.2; touch last' TERM; git commit -qm x --allow-empty; touch ready; sleep 100");
  await project.serve([bash('sh go.sh')]);
  const tongs = project.start(['-p', 'go', '--permission-mode', 'auto']);
  await vi.waitFor(() => expect(project.exists('ready')).toBe(true), 20_000);
  tongs.kill('SIGINT');
  await tongs.finished;
  expect(project.git('rev-parse', 'HEAD')).not.toBe(start);
  await project.run(['undo']);
  expect([project.git('rev-parse', 'HEAD'), project.git('status', '--short')]).toEqual([start, '?? go.sh\n']);
});

test('what a fetch brought stays', async () => {
  const project = repository();
  const agent = await scriptedAgent(project);
  await agent.play(bash('git fetch -q . feat:refs/remotes/o/feat; touch c'));
  await agent.say('/undo');
  expect([project.git('branch', '-r').trim(), project.exists('c')]).toEqual(['o/feat', false]);
});

test('in a sparse checkout, undo leaves no file outside it looking deleted', async () => {
  const project = makeProject({ 'app/a': '1', 'other/changed': '1', 'other/gone': '1', local: '1' }, { git: true });
  shell(
    project,
    `git checkout -qb feat; echo 2 | tee app/a other/changed; git rm -q other/gone; git commit -qam feat
git checkout -q main; git sparse-checkout set app; git update-index --assume-unchanged local`,
  );
  const state = () => project.git('status', '--short') + project.git('ls-files', '-sv');
  const before = state();
  const agent = await scriptedAgent(project);
  await agent.play(bash('git checkout feat; git rm local'));
  const after = state();
  await agent.say('/undo');
  expect(state()).toBe(before);
  await agent.say('/redo');
  expect(state()).toBe(after);
});

test.for([
  ['is on a remote', 'git init -q --bare ../remote; git remote add origin ../remote; git push -q origin main'],
  ['has moved on', 'git commit -qm mine --allow-empty'],
])('a branch that %s stays, and undo exits with 1', async ([why, byUser]) => {
  const project = repository();
  await (await scriptedAgent(project)).play(bash('echo agent > a; git commit -am agent'));
  shell(project, byUser);
  const head = project.git('rev-parse', 'HEAD');
  const { code, stderr } = await project.run(['undo']);
  expect([code, project.git('rev-parse', 'HEAD'), project.read('a')]).toEqual([1, head, 'main\n']);
  expect(stderr).toMatch(new RegExp(`not restored: the branch main .*${why.slice(3)}`));
});

test('of many new branches, only one whose commits are on a remote stays', async () => {
  const project = repository();
  const before = project.git('branch');
  const made = 'for n in 1 2 3; do git branch new$n $(git commit-tree -p HEAD -m $n HEAD^{tree}); done';
  await (await scriptedAgent(project)).play(bash(made));
  shell(project, 'git init -q --bare ../remote; git remote add origin ../remote; git push -q origin main new2');
  await project.run(['undo']);
  expect(project.git('branch')).toBe(`${before}  new2\n`);
});

test('undo names the request, and where its branch is again', async () => {
  const project = repository();
  const commit = `${shell(project, 'git rev-parse HEAD')}`.slice(0, 7);
  const agent = await scriptedAgent(project);
  await agent.play(bash('git commit -q --allow-empty -m empty'));
  expect(await agent.say('/rewind')).toContain("git's state");
  expect(await agent.say('/undo')).toMatch(new RegExp(`^Undone: .*Request 1.*the branch \`main\`, at ${commit}`, 's'));
});
