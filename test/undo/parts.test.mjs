import { linkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { lacksSandbox } from '../support/machine.mjs';
import { bash, edit, scriptedAgent } from '../support/play.mjs';
import { makeProject } from '../support/project.mjs';
import { contentsOf } from './tree.mjs';

/** A command during which the user does something. */
async function meanwhile(project, agent, command, byUser, last = '') {
  const playing = agent.play(
    bash(`${command}; touch started; until [ -e go ]; do sleep 0.02; done; rm started go; ${last}`),
  );
  await expect.poll(() => project.exists('started')).toBe(true);
  byUser();
  project.write('go', '');
  await playing;
}

test('diff and undo take paths, a later undo takes the rest, and diff passes over a request that changed nothing', async () => {
  const project = makeProject({ 'src/a': 'old\n', 'my notes': 'old\n', b: 'old\n', '.gitignore': '' });
  const before = contentsOf(project.root);
  const agent = await scriptedAgent(project);
  await agent.play(bash('echo new | tee src/a src/c "my notes" b'));
  await agent.play();
  const inSource = { cwd: project.path('src') };
  const session = ['--session', agent.eventsOf('conversation')[0].id];
  expect((await project.run(['diff', 'a', ...session], inSource)).stdout).toBe(
    '--- a/src/a\n+++ b/src/a\n@@ -1,1 +1,1 @@\n-old\n+new\n',
  );
  expect(await project.run(['undo', 'src', '.gitignore'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no change of .gitignore'),
  });
  await project.run(['undo', 'src']);
  await agent.say('/undo "my notes"');
  expect([project.read('src/a'), project.exists('src/c'), project.read('my notes')]).toEqual(['old\n', false, 'old\n']);
  expect((await agent.say('/diff')).match(/^\+\+\+ .*/gm)).toEqual(['+++ b/b']);
  await agent.say('/redo');
  expect(await agent.say('/diff "my notes"')).toContain('+new');
  await agent.say('/undo');
  await agent.say('/undo');
  expect(contentsOf(project.root)).toEqual(before);
});

test('a fork can rewind a request that it inherited', async () => {
  const project = makeProject({ a: '0' });
  const agent = await scriptedAgent(project);
  await agent.play(edit('a', '0', '1'));
  await agent.play(edit('a', '1', '2'));
  await agent.say('/fork');
  await agent.say('/rewind 1');
  expect(project.read('a')).toBe('1');
});

test('a file that changes during a command that did not name it is shown apart, and can be left out', async () => {
  const project = makeProject({ 'lib/a': 'old', b: 'old', mine: 'old' }, { git: true });
  const agent = await scriptedAgent(project, { answer: () => 'named' });
  await meanwhile(
    project,
    agent,
    'sed -i s/old/new/ lib/*; echo new > b',
    () => project.write('mine', 'saved'),
    'git add -u',
  );
  expect((await project.run(['undo', '--dry-run'])).stdout).toMatch(
    /lib\/a\n\nNo command named.*\n\n- restored: mine\n/,
  );
  await agent.say('/undo');
  expect(agent.eventsOf('question').map(({ question }) => question.body)).toEqual(['- restored: `mine`']);
  expect(['lib/a', 'b', 'mine'].map((name) => project.read(name))).toEqual(['old', 'old', 'saved']);
});

test.skipIf(lacksSandbox())("a file that the sandbox kept from a command is the user's", async () => {
  const project = makeProject({ '.env': 'A=1', a: 'old' });
  const agent = await scriptedAgent(project, { executor: 'sandbox' });
  await meanwhile(project, agent, 'rm a', () => project.write('.env', 'A=2'));
  await agent.say('/undo');
  expect([project.read('a'), project.read('.env')]).toEqual(['old', 'A=2']);
});

test("what the user's own command changes while a task runs is not offered for reverting", async () => {
  const project = makeProject({ a: 'committed', b: 'old' }, { git: true });
  project.write('a', 'draft');
  const agent = await scriptedAgent(project);
  await agent.play(bash('sleep 600', { run_in_background: true }), edit('b', 'old', 'new'));
  agent.send({ type: 'shell', command: 'git checkout -- a' });
  expect(await agent.say('/undo --background')).not.toContain('`a`');
  expect([project.read('a'), project.read('b')]).toEqual(['committed', 'old']);
});

test("in a tree whose folders are watched, the user's edits stay and no change of a command is missed", async () => {
  const files = Array.from({ length: 1500 }, (_, n) => [`src/${n % 50}/${n}`, `${n}`]);
  const project = makeProject(Object.fromEntries(files));
  linkSync(project.path('src/49/49'), project.path('../outside'));
  const expected = contentsOf(project.root);
  const agent = await scriptedAgent(project);
  const user = (name) => async () => {
    // File times move in ticks, and within the one in which a command ended they tell nothing.
    await sleep(30);
    project.write(name, 'user');
    expected[name] = expected['src/1/1'].replace(/1$/, 'user');
  };
  await agent.play(
    bash('touch one'),
    bash('rm -r src/48; mkdir src/48; mv src/47 moved'),
    user('src/46/46'),
    bash('echo new > src/48/a; echo new > moved/47; rm src/46/46; echo unseen >> ../outside'),
    bash('yes src/2/2 src/3/3 | head -10000 | xargs touch; rm src/45/45'),
    user('src/44/44'),
    bash('rm src/44/44'),
  );
  await agent.say('/undo');
  expect(contentsOf(project.root)).toEqual(expected);
});
