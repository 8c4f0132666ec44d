import { expect, test } from 'vitest';
import { lacksSandbox } from '../support/machine.mjs';
import { bash, scriptedAgent } from '../support/play.mjs';
import { makeProject } from '../support/project.mjs';
import { shell } from './tree.mjs';

const sandboxTest = test.skipIf(lacksSandbox());
const AUTO = { permissionMode: 'auto' };
const CMAKE = { 'build/CMakeCache.txt': '', 'build/CMakeFiles/x.c': 'made', 'build/sub/x.o': 'made' };
const repository = (path) => `git init -q ${path}; cd ${path}; echo 1 > f; git add f; git commit -qm mine; echo 2 > f`;

sandboxTest.for([
  ['build/sub/main.c', CMAKE, 'rm -rf build'],
  ['build/run', CMAKE, 'rm -rf build; mkdir build; touch build/CMakeCache.txt'],
  ['build/run', CMAKE, 'mv build old; rm old/run'],
  ['cache/notes', { 'cache/CACHEDIR.TAG': '' }, 'echo lost > cache/notes'],
  ['.venv/bin/start.sh', { '.venv/pyvenv.cfg': '' }, 'rm -r .venv'],
  ['target/notes.md', { 'Cargo.toml': '' }, 'rm -r target'],
  ['node_modules/fix.patch', { 'node_modules/x/a': '' }, 'rm node_modules/*.patch; mkdir node_modules/y'],
])("the user's own %s comes back", async ([path, files, command]) => {
  const project = makeProject(files);
  const agent = await scriptedAgent(project, AUTO);
  await agent.play(bash('touch a'), () => project.write(path, 'mine'), bash(command));
  expect(project.exists(path) && project.read(path)).not.toBe('mine');
  expect(await agent.say('/undo')).toMatch(/^Undone/);
  expect(project.read(path)).toBe('mine');
});

sandboxTest("what a build makes is no change, and a build's folder moves back whole", async () => {
  const project = makeProject({ ...CMAKE, 'build/notes': 'mine' });
  shell(project, 'cp /bin/true build/app');
  const agent = await scriptedAgent(project, AUTO);
  await agent.play(bash('cp /bin/false build/app; echo new | tee build/sub/x.o build/CMakeFiles/x.c build/config.h'));
  expect(await agent.say('/undo')).toMatch(/changed no files/);
  await agent.play(bash('mv build old'));
  await agent.say('/undo');
  expect([project.read('build/notes'), project.read('build/sub/x.o'), project.exists('old')]).toEqual([
    'mine',
    'new\n',
    false,
  ]);
});

sandboxTest("a build's output is in no diff, and the user's next build is in no undo's way", async () => {
  const project = makeProject({ ...CMAKE, source: '1', 'build/config.h': '1', 'build/version.txt': '1' });
  project.write('make.sh', 'tee build/config.h build/version.txt < source');
  const agent = await scriptedAgent(project, AUTO);
  await agent.play(bash('echo 2 > source; sh make.sh'));
  expect((await agent.say('/diff')).match(/^\+\+\+.*/gm)).toEqual(['+++ b/source']);
  project.write('build/version.txt', '3');
  expect(await agent.say('/undo')).toMatch(/^Undone.*left alone: `build`/s);
  const read = () => ['source', 'build/config.h', 'build/version.txt'].map((path) => project.read(path));
  expect(read()).toEqual(['1', '2\n', '3']);
  await agent.say('/redo');
  await agent.say('/undo --force');
  expect(read()).toEqual(['1', '1', '1']);

  await agent.play(bash('rm -r build'));
  await agent.say('/undo');
  await agent.play(bash('touch build/CMakeCache.txt build/new.o'));
  expect(await agent.say('/undo')).toMatch(/changed no files/);
});

test.for([
  ['dist', 'dist', /^Undone.*left alone: `dist\/page`/s],
  ['dist', '', /^Nothing was changed/],
  ['data', 'data', /^Nothing was changed/],
])("the user's later file in %s, with %j ignored", async ([folder, ignored, answer]) => {
  const project = makeProject({ '.gitignore': ignored, source: '1', [`${folder}/page`]: '1' }, { git: true });
  const agent = await scriptedAgent(project);
  await agent.play(bash(`echo 2 | tee source ${folder}/page`));
  project.write(`${folder}/page`, '3');
  expect(await agent.say('/undo')).toMatch(answer);
  expect(project.read(`${folder}/page`)).toBe('3');
});

test('a build above its own sources is covered like any folder', async () => {
  const project = makeProject({ 'app/src/CMakeLists.txt': '' });
  project.write('app/CMakeCache.txt', `CMAKE_HOME_DIRECTORY:INTERNAL=${project.path('app/src')}\n`);
  const agent = await scriptedAgent(project);
  await agent.play(bash('touch app/src/new.c'));
  await agent.say('/undo');
  expect(project.exists('app/src/new.c')).toBe(false);
});

test('a link in the place of such a folder leads undo nowhere else', async () => {
  const project = makeProject({ ...CMAKE, 'build/notes': 'mine', '../other/notes': 'private' });
  await (await scriptedAgent(project)).play(bash('rm -r build/notes build; ln -s ../other build'));
  const { stdout } = await project.run(['diff']);
  expect([stdout.includes('-mine'), stdout.includes('private')]).toEqual([true, false]);
});

sandboxTest.for(['node_modules/x', '__pycache__'])('what has no copy is still guarded in %s', async (place) => {
  const project = makeProject({ 'node_modules/a': '', 'data/small': 'mine' });
  shell(project, `truncate -s 70M data/big; ${repository('data/lib')}`);
  const state = () => `${shell(project, 'cd data; wc -c big small; cd lib; git log --format=%s; cat f')}`;
  const before = state();
  await project.serve([bash(`mv data ${place}`), 'Done.', bash(`rm -rf ${place}`), 'Done.']);
  await project.run(['-p', 'move', '--permission-mode', 'auto']);
  await project.run(['-c', '-p', 'delete', '--permission-mode', 'auto']);
  expect(['small', 'big'].map((name) => project.exists(`${place}/${name}`))).toEqual([false, true]);
  for (const _ of 'ab') expect(await project.run(['undo'])).toMatchObject({ code: 0 });
  expect(state()).toBe(before);
});

sandboxTest.for(['.venv/src/pkg', 'node_modules/@me/pkg'])('a repository at %s keeps its history', async (path) => {
  const project = makeProject({ '.venv/pyvenv.cfg': '' });
  shell(project, repository(path));
  const agent = await scriptedAgent(project, AUTO);
  const [commit] = await agent.play(bash(`cd ${path}; git commit -qam agent`), bash('rm -rf .venv node_modules'));
  expect(commit.isError).toBe(false);
  expect(await agent.say('/undo')).toMatch(/^Undone/);
  expect(`${shell(project, `cd ${path}; git log --format=%s; cat f`)}`).toBe('mine\n2\n');
});
