import { statSync, truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { lacksSandbox } from '../support/machine.mjs';
import { bash, scriptedAgent } from '../support/play.mjs';
import { makeProject } from '../support/project.mjs';
import { shell } from './tree.mjs';

const sandboxTest = test.skipIf(lacksSandbox());
const AUTO = { permissionMode: 'auto' };
const LARGE = 70 * 2 ** 20;

function withData(files) {
  const ignored = { '.gitignore': 'data\nbuild\nnode_modules\n', 'data/raw/a.csv': 'rows', 'data/big': '' };
  const project = makeProject({ ...ignored, ...files }, { git: true });
  truncateSync(project.path('data/big'), LARGE);
  return project;
}

sandboxTest('in auto, ignored data comes back, and what is too large cannot be changed', async () => {
  const project = withData({ small: 'old', 'node_modules/x/a': '' });
  const agent = await scriptedAgent(project, AUTO);
  const results = await agent.play(
    bash('rm data/raw/*.csv data/big; echo new > node_modules/x/a'),
    bash('truncate -s 70M small own'),
    bash('rm own'),
  );
  expect(results[0].text).toContain('keeps data/big read-only, since undo could not bring it back');
  expect([project.exists('data/raw/a.csv'), project.exists('own'), project.read('node_modules/x/a')]).toEqual([
    false,
    false,
    'new\n',
  ]);
  expect(await project.run(['undo'])).toMatchObject({ code: 0 });
  expect([project.read('data/raw/a.csv'), project.read('small'), statSync(project.path('data/big')).size]).toEqual([
    'rows',
    'old',
    LARGE,
  ]);
  await project.run(['redo']);
  expect(statSync(project.path('small')).size).toBe(LARGE);
});

sandboxTest('an ignored folder that is too large asks, and "it can be rebuilt" is remembered', async () => {
  const project = makeProject({ '.gitignore': 'out\n', '~/.tongs/settings.json': { undoStoreMegabytes: 1 } });
  for (const name of 'abcd') project.write(`out/${name}`, name.repeat(100_000));
  const agent = await scriptedAgent(project, { ...AUTO, answer: () => 'rebuildable' });
  const [refused] = await agent.play(
    bash('rm out/a'),
    () => expect(project.exists('out/a')).toBe(true),
    bash('rm out/a'),
  );
  expect(refused.text).toContain('Run the command again');
  expect(agent.eventsOf('question')).toMatchObject([{ question: { body: expect.stringMatching(/`out`.*too large/) } }]);
  await (await scriptedAgent(project, AUTO)).play(bash('rm out/b'));
  expect(['out/a', 'out/b'].map(project.exists)).toEqual([false, false]);
  expect(await project.run(['undo'])).toMatchObject({ code: 0 });
});

sandboxTest.for(['../other', '..'])('an added folder is covered too: %s', async (folder) => {
  const project = makeProject({ '../other/notes/a': 'old', '../other/big': '', b: 'old' });
  truncateSync(project.path('../other/big'), LARGE);
  project.write('clean.sh', 'rm -r ../other/* b');
  await (await scriptedAgent(project, { ...AUTO, addDirs: [folder] })).play(bash('sh clean.sh'));
  expect(['../other/notes', '../other/big', 'b'].map(project.exists)).toEqual([false, true, false]);
  expect(await project.run(['undo'])).toMatchObject({ code: 0 });
  expect([project.read('../other/notes/a'), project.read('b')]).toEqual(['old', 'old']);
});

test('outside the sandbox, the approval says what undo will not cover', async () => {
  const agent = await scriptedAgent(withData({ a: '' }), {
    permissionMode: 'default',
    answer: () => ({ decision: 'deny' }),
  });
  // A small tree's first look is over before the first modal; on a busy machine, before the second.
  await agent.play(bash('rm a'));
  await agent.say('/undo');
  await agent.play(bash('rm data/big'), bash('rm ../other'));
  expect(agent.eventsOf('question').map(({ question }) => question.reason.match(/Undo.*/)?.[0])).toEqual([
    undefined,
    'Undo will not cover data/big (it is larger than 64 MB).',
    expect.stringContaining('what lies outside the project'),
  ]);
});

sandboxTest('a repository that a script clones stays, but loses what would run a program', async () => {
  const project = withData({
    'fetch.sh': `git clone -q lib build/_deps/lib; git init -q build/bad; cd build/bad
git config core.fsmonitor ./run; touch .git/hooks/post-checkout; mkdir ../link; echo 'gitdir: ../elsewhere' > ../link/.git`,
  });
  shell(project, 'git init -q lib; git -C lib commit -qm first --allow-empty');
  await (await scriptedAgent(project, AUTO)).play(bash('sh fetch.sh'));
  expect(project.git('-C', 'build/_deps/lib', 'log', '--format=%s')).toBe('first\n');
  const kept = [
    '_deps/lib/.git/config',
    'bad/.git/HEAD',
    'bad/.git/config',
    'bad/.git/hooks/post-checkout',
    'link/.git',
  ];
  expect(kept.map((name) => project.exists(`build/${name}`))).toEqual([true, true, false, false, false]);
});

sandboxTest("the user's own git init during a background task stays", async () => {
  const project = makeProject();
  const agent = await scriptedAgent(project, AUTO);
  await agent.play(
    bash('touch a; sleep 600', { run_in_background: true }),
    () => shell(project, 'git init -q'),
    bash('touch b'),
  );
  expect([project.exists('b'), project.exists('.git/config')]).toEqual([true, true]);
});

sandboxTest(
  'in a tree whose folders are watched, a new secret is hidden and a new protected path moved aside',
  async () => {
    const project = makeProject(Object.fromEntries(Array.from({ length: 1500 }, (_, n) => [`src/${n % 50}/${n}`, ''])));
    project.write('plant.sh', 'rm -r src/48; mkdir -p src/48/x; touch src/48/x/.mcp.json src/47/.mcp.json');
    const agent = await scriptedAgent(project, AUTO);
    project.write('show.sh', 'cat src/49/.env');
    const results = await agent.play(
      bash('touch a'),
      bash('touch b'),
      () => project.write('src/49/.env', 'canary'),
      bash('sh show.sh'),
      bash('sh plant.sh'),
    );
    expect(results[2].text).toContain('Permission denied');
    expect(['src/48/x', 'src/48/x/.mcp.json', 'src/47/.mcp.json'].map(project.exists)).toEqual([true, false, false]);
  },
);

sandboxTest("a command's changed lines are counted while the old contents are still only in git", async () => {
  const files = Array.from({ length: 900 }, (_, n) => [`src/${`${n}`.padEnd(240, 'x')}`, `${n}`]);
  const project = makeProject({ notes: 'one\ntwo\n', ...Object.fromEntries(files) }, { git: true });
  const agent = await scriptedAgent(project, { ...AUTO, answer: () => ({}) });
  await agent.play(bash('sed -i s/two/three/ notes'));
  const [{ display }] = agent.eventsOf('tool_end');
  expect(display.details.changed).toEqual({ files: 1, added: 1, removed: 1, paths: ['notes'] });
  await agent.say('/undo');
  expect(project.read('notes')).toBe('one\ntwo\n');
});
