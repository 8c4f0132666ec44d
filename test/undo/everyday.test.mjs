import { truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { lacksSandbox } from '../support/machine.mjs';
import { bash, scriptedAgent } from '../support/play.mjs';
import { call, makeProject } from '../support/project.mjs';
import { REPOSITORY, TONGS } from '../support/scratch.mjs';
import { shell } from './tree.mjs';

const AUTO = { permissionMode: 'auto' };
const LATIN = `"$(printf 'caf\\351')"`;
const onLinux = test.skipIf(process.platform !== 'linux');
const sandboxTest = test.skipIf(lacksSandbox());

/** It goes by bytes, and so does not depend on Node's way with names. */
const listing = (project) =>
  shell(
    project,
    `find . -name .git -prune -o -printf '%p %m %l\\n' -type f -exec cksum {} + | LC_ALL=C sort; git ls-files -s`,
  ).toString('latin1');

onLinux.for(['the project', 'a worktree'])('names that are not UTF-8 are undone and redone, from %s', async (place) => {
  const project = makeProject({}, { git: true });
  shell(project, `mkdir ${LATIN}; echo 1 | tee ${LATIN}/a ${LATIN}1 ${LATIN}2; ln -s ${LATIN}1 l; git add -A`);
  const before = listing(project);
  const command = bash(`rm -r ${LATIN} l; echo 2 >> ${LATIN}1; mkdir ${LATIN}3; mv ${LATIN}2 ${LATIN}3; git add -A`);
  const delegate = call('agent', { prompt: 'Work.', subagent_type: 'general', worktree: true });
  const agent = await scriptedAgent(project);
  await agent.play(...(place === 'a worktree' ? [delegate, command, 'Finished.'] : [command]));
  expect(`${shell(project, `test ! -e ${LATIN} && cat ${LATIN}1 ${LATIN}3/*`)}`).toBe('1\n2\n1\n');
  const after = listing(project);
  expect(await project.run(['undo'])).toMatchObject({ code: 0 });
  expect(listing(project)).toBe(before);
  await project.run(['redo']);
  expect(listing(project)).toBe(after);
});

test.skipIf(lacksSandbox() || process.platform !== 'linux')('a large file with such a name is read-only', async () => {
  const project = makeProject({ 'clean.sh': 'rm -r data' });
  shell(project, `mkdir data; truncate -s 70M data/${LATIN}`);
  await (await scriptedAgent(project, AUTO)).play(bash('sh clean.sh'));
  expect(shell(project, 'ls data').toString('latin1')).toBe('caf\xe9\n');
});

test("the user's code in a Python environment's folder is covered, also if it came later", async () => {
  const project = makeProject({ 'app/pyvenv.cfg': '', 'app/lib/python3/site-packages/x.py': '' });
  const agent = await scriptedAgent(project);
  await agent.play(bash('touch a'), () => project.write('app/main.py', 'mine'), bash('rm -r app'));
  await agent.say('/undo');
  expect([project.read('app/main.py'), project.exists('app/lib/python3/site-packages')]).toEqual(['mine', false]);
});

sandboxTest('sandbox.writable is covered, and stays writable where it is too large for that', async () => {
  const settings = { sandbox: { writable: ['~/out'] } };
  const files = { '~/.tongs/settings.json': settings, '~/out/report': 'old', '~/out/big': '' };
  const project = makeProject({ ...files, 'clean.sh': 'rm ~/out/*' });
  truncateSync(project.path('~/out/big'), 70 * 2 ** 20);
  await (await scriptedAgent(project, AUTO)).play(bash('sh clean.sh'));
  expect(['~/out/report', '~/out/big'].map(project.exists)).toEqual([false, false]);
  expect(await project.run(['undo'])).toMatchObject({ code: 1, stderr: expect.stringMatching(/not restored: .*big/) });
  expect(project.read('~/out/report')).toBe('old');
});

// Without these rights, root is held to a folder's mode like anybody else.
const limited = process.getuid() ? [] : ['setpriv', '--bounding-set=-dac_override,-dac_read_search'];

onLinux("an ordinary user gets back the project's own folder when a command has locked it", async () => {
  const project = makeProject({ gone: 'old' });
  await project.serve([bash('rm gone; chmod 644 .'), 'Done.']);
  const script = `const agent = require(process.argv[1]).createAgent({ permissionMode: 'bypassPermissions' });
agent.run('go').then(() => agent.run('/undo')).then(({ text }) => console.log(text)).finally(agent.close)`;
  const args = [...limited, process.execPath, '-e', script, `${REPOSITORY}/dist/chunks/sdk.cjs`];
  expect((await project.spawn('env', args).finished).stdout).toMatch(/restored: `\.\/`/);
  expect([`${shell(project, 'stat -c %a .')}`, project.read('gone')]).toEqual(['755\n', 'old']);
});

onLinux('an ordinary user gets back a folder that a command locked, with what it changed there', async () => {
  const project = makeProject({ 'src/a/changed': 'old', 'src/gone': 'old' });
  await project.serve([bash('rm src/gone; echo new > src/a/changed; chmod 0 src/a; chmod 644 src'), 'Done.']);
  const run = (...args) => project.spawn('env', [...limited, process.execPath, TONGS, ...args]).finished;
  const mode = () => `${shell(project, 'stat -c %a src')}`.trim();
  await run('-p', 'go', '--permission-mode', 'bypassPermissions');
  await run('undo', '--dry-run');
  expect(mode()).toBe('644');
  expect(await run('undo')).toMatchObject({ code: 0 });
  await run('redo');
  expect(mode()).toBe('644');
  expect(await run('undo')).toMatchObject({ code: 0 });
  expect([mode(), project.read('src/gone'), project.read('src/a/changed')]).toEqual(['755', 'old', 'old']);
});

test.skipIf(lacksSandbox() || process.platform !== 'linux').for([
  ['.', 'chmod 0 .'],
  ['.', 'chmod 555 .'],
  ['a/b', 'chmod 0 a/b a'],
])("an ordinary user's command gets no protected path into %s with `%s`", async ([folder, lock]) => {
  const project = makeProject({ 'go.sh': `mkdir -p ${folder}; echo {} > ${folder}/.mcp.json; ${lock}` });
  const model = await project.serve([bash('sh go.sh'), 'Done.']);
  await project.spawn('env', [...limited, process.execPath, TONGS, '-p', 'go', '--permission-mode', 'auto']).finished;
  shell({ ...project, root: '/' }, `chmod -R u+rwx ${project.root}`);
  expect(model.requests.at(-1).results[0].text).toContain('so it was moved to');
  expect(project.exists(`${folder}/.mcp.json`)).toBe(false);
});

onLinux('what the user writes through a hard link raises no event, and still stays', async () => {
  const project = makeProject({ 'z/early/a': 'old', 'z/late/a': 'old', 'clean.sh': 'rm z/early/a' });
  shell(project, 'seq 1100 | xargs touch; ln z/early/a ../early');
  const agent = await scriptedAgent(project);
  const pause = () => new Promise((resolve) => setTimeout(resolve, 30));
  await agent.play(bash('touch first'));
  await agent.say('/undo');
  const asUser = () => shell(project, 'ln z/late/a ../late; echo mine | tee ../early ../late');
  // File times move in ticks.
  await agent.play(asUser, pause, bash('sh clean.sh'));
  await agent.say('/undo');
  expect(['z/early/a', 'z/late/a'].map((path) => project.read(path))).toEqual(['mine\n', 'mine\n']);
});
