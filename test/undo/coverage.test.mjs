import { randomBytes } from 'node:crypto';
import { linkSync, readdirSync, rmSync, statSync, truncateSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bash, edit, scriptedAgent, write } from '../support/play.mjs';
import { makeProject } from '../support/project.mjs';
import { contentsOf, shell } from './tree.mjs';

describe('undo restores the exact tree, and redo the result of', () => {
  test.for([
    ['changing, deleting and creating', 'echo 1 > a; echo u > b', 'sed -i s/1/2/ a; rm b; echo n > c'],
    ['renaming and making folders', 'mkdir -p d/e empty; echo 1 > d/e/f', 'mv d moved; rmdir empty; mkdir -p x/y/z'],
    ['permission bits', 'echo 1 > a; mkdir d; chmod 640 a; chmod 750 d; cp -p a d/b', 'chmod 604 a; rm -r d'],
    ['links', 'echo 1 > a; ln -s a l; ln -s nowhere m; echo 2 > b', 'rm m; ln -sf b l; rm a; ln -s b a'],
    ['a folder swapped for a link', 'mkdir d e; echo d > d/f; echo e > e/f', 'rm -r d; ln -s e d'],
    [
      'a file and a folder swapped',
      'mkdir d; echo 1 > d/f; echo 2 > f',
      'rm -r d f; echo 3 > d; mkdir f; echo 4 > f/g',
    ],
    ['a hard link over a file', 'echo 1 > a; echo 2 > b', 'ln -f b a'],
    ['an ignored file', 'echo .env > .gitignore; echo K=1 > .env', 'rm .env'],
    ['the same size and time', 'echo 1 > a; touch -t 202001010000 a', 'echo 2 > a; touch -t 202001010000 a'],
    ['odd names', 'mkdir ":(x) *"; echo 1 > ":(x) */-a\nb"; echo 2 > 語', 'rm -r ./:* 語'],
    ['many files', 'for i in $(seq 200); do echo $i > f$i; done', 'rm f1*; sed -i s/2/x/ f*'],
    [
      'attributes and filters',
      `echo '* text eol=lf ident' > .gitattributes; printf 'a\\r\\n$Id: x $\\377' > a`,
      'rm a',
    ],
    ['a nested repository without commits', 'git init -q sub; echo 1 > sub/a', 'rm sub/a; echo 2 > sub/b'],
    [
      'a tracked file in an ignored folder',
      'mkdir dist; echo 1 > dist/a; git add dist; echo dist > .gitignore',
      'rm dist/a',
    ],
    [
      'moving a folder that holds a repository and an ignored folder',
      'echo deps > .gitignore; git init -q sub; mkdir sub/deps p p/deps; echo 1 | tee sub/a sub/deps/b p/deps/c',
      'mkdir lib; mv sub p lib; ln -s lib/p p',
    ],
    ['a new ignore rule', 'mkdir src; echo 1 > src/a', 'echo src > .gitignore; rm src/a'],
    [
      'a submodule',
      'git init -q ../lib; cd ../lib; echo 1 > a; git add a; git commit -qm a; cd ../project; git -c protocol.file.allow=always submodule add ../lib',
      'echo 2 > lib/a',
    ],
  ])('%s', async ([, setUp, command]) => {
    const project = makeProject({}, { git: true });
    shell(project, setUp);
    const before = contentsOf(project.root);
    const agent = await scriptedAgent(project);
    expect(await agent.play(bash(command))).toMatchObject([{ isError: false }]);
    const after = contentsOf(project.root);
    expect(after).not.toEqual(before);
    await agent.say('/undo');
    expect(contentsOf(project.root)).toEqual(before);
    await agent.say('/redo');
    expect(contentsOf(project.root)).toEqual(after);
  });
});

test('the file tools are covered in ignored folders and outside the project too', async () => {
  const project = makeProject({ '.gitignore': 'out/\n', 'out/a': 'old', '~/notes': 'old' });
  const before = contentsOf(project.root);
  const agent = await scriptedAgent(project);
  await agent.play(edit('out/a', 'old', 'new'), edit('~/notes', 'old', 'new'), write('x/y/z', 'new'));
  expect(project.read('~/notes')).toBe('new');
  await agent.say('/undo');
  expect([contentsOf(project.root), project.read('~/notes')]).toEqual([before, 'old']);
});

test('what a formatting hook does to an edit is undone with it', async () => {
  const hooks = { PostToolUse: [{ matcher: 'Edit', hooks: [{ type: 'command', command: 'sed -i s/new/NEW/ a' }] }] };
  const project = makeProject({ a: 'old\n', '~/.tongs/settings.json': { hooks } });
  const agent = await scriptedAgent(project);
  await agent.play(edit('a', 'old', 'new'));
  expect(project.read('a')).toBe('NEW\n');
  await agent.say('/undo');
  expect(project.read('a')).toBe('old\n');
});

test('edits that a hard reset discarded come back', async () => {
  const project = makeProject({ a: 'committed' }, { git: true });
  project.write('a', 'uncommitted');
  const agent = await scriptedAgent(project);
  await agent.play(bash('git reset --hard'));
  expect(project.read('a')).toBe('committed');
  await agent.say('/undo');
  expect(project.read('a')).toBe('uncommitted');
});

test('a folder that only an uncommitted rule ignored survives when a command drops the rule', async () => {
  const project = makeProject({ '.gitignore': '' }, { git: true });
  shell(project, 'echo data/ > .gitignore; mkdir data; echo precious > data/a');
  const agent = await scriptedAgent(project);
  await agent.play(bash('git checkout .gitignore'), bash('touch b'));
  await agent.say('/undo');
  expect([project.read('data/a'), project.read('.gitignore'), project.exists('b')]).toEqual([
    'precious\n',
    'data/\n',
    false,
  ]);
});

test('a folder is covered from the moment that it is no longer ignored', async () => {
  const project = makeProject({ '.gitignore': 'data/\n', 'data/a': 'kept' });
  const agent = await scriptedAgent(project);
  await agent.play(bash('touch b'));
  project.write('.gitignore', '');
  await agent.play(bash('rm -r data'));
  await agent.say('/undo');
  expect(project.read('data/a')).toBe('kept');
});

test('undo names what it cannot restore, and never removes the only copy of a file', async () => {
  const project = makeProject({ '../only': 'precious', 'node_modules/a': '', huge: '', a: '1' });
  truncateSync(project.path('huge'), 5 * 2 ** 30);
  project.env.TONGS_HOME = project.path('own-data');
  const agent = await scriptedAgent(project);
  await agent.play(
    bash('ls'),
    () => new Promise((done) => setTimeout(done, 50)),
    bash('mv ../only .; rm -r node_modules huge a'),
  );
  const report = await agent.say('/undo');
  expect(report).toMatch(/not restored: `huge` \(it is larger than 64 MB/);
  expect(report).toMatch(/left alone: `node_modules` \(it holds installed packages/);
  expect(report).not.toContain('own-data');
  expect([project.read('only'), project.read('a')]).toEqual(['precious', '1']);
});

test('in a home directory, commands get one notice and edits are still undone', async () => {
  const project = makeProject({ '~/a': 'old' });
  const agent = await scriptedAgent(project, { cwd: project.userHome });
  await agent.play(bash('touch b'), bash('touch c'), edit('a', 'old', 'new'));
  expect(agent.eventsOf('notice').filter(({ text }) => text.includes('home directory'))).toHaveLength(1);
  expect(await agent.say('/undo')).toContain('not restored: what commands changed');
  expect(project.read('~/a')).toBe('old');
});

test('a file too large to keep is moved back, unless something has taken its place', async () => {
  const project = makeProject({ one: '', two: '' });
  for (const name of ['one', 'two']) truncateSync(project.path(name), 2 ** 30);
  const agent = await scriptedAgent(project);
  await agent.play(bash('mv one one.old; mv two two.old'));
  project.write('two', 'user');
  expect(await agent.say('/undo')).toContain('not restored: `two.old`');
  expect([readdirSync(project.root), project.read('two')]).toEqual([['one', 'two', 'two.old'], 'user']);
});

test('a huge tree gets a notice, and none of it is copied', async () => {
  const project = makeProject({ 0: 'a', 1: 'b', 2: 'c' });
  for (let n = 3; n <= 150_000; n++) linkSync(`${project.root}/${n % 3}`, `${project.root}/${n}`);
  const agent = await scriptedAgent(project);
  await agent.play(bash('touch new'));
  expect(agent.eventsOf('notice')).toMatchObject([{ text: expect.stringContaining('more than 150,000 files') }]);
  expect(readdirSync(project.path('~/.tongs/checkpoints/objects'), { recursive: true })).toEqual(['pack']);
}, 120_000);

test('a failed snapshot is reported, and an older one never stands in for it', async () => {
  const project = makeProject({ a: 'first', '~/.tongs/settings.json': { undoStoreMegabytes: 1 } });
  const agent = await scriptedAgent(project);
  await agent.play(bash('touch b'));
  project.write('a', 'second');
  project.write('bulk', randomBytes(900_000));
  await agent.play(bash('echo third > a'));
  expect(await agent.say('/undo')).toContain('no snapshot of this folder could be taken');
  expect(project.read('a')).toBe('third\n');
});

test('the store is private, stays under its cap, and drops the oldest requests first', async () => {
  const project = makeProject({ '~/.tongs/settings.json': { undoStoreMegabytes: 1 }, a: 'first' });
  const agent = await scriptedAgent(project);
  const versions = [];
  for (let i = 0; i < 8; i++) {
    await agent.play(bash('head -c 200000 /dev/urandom > a'));
    versions.push(project.read('a', 'hex'));
  }
  const store = project.path('~/.tongs/checkpoints');
  const sizes = readdirSync(store, { recursive: true }).map((name) => statSync(`${store}/${name}`));
  expect(sizes.reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0)).toBeLessThan(2 ** 20);
  expect(statSync(store).mode & 0o077).toBe(0);
  await agent.say('/undo');
  expect(project.read('a', 'hex') === versions[6]).toBe(true);
  expect(await agent.say('/rewind 7 code')).toContain('pruned');
});

test('a store that the user deleted is made anew', async () => {
  const project = makeProject({ a: 'kept' });
  const agent = await scriptedAgent(project);
  await agent.play(() => new Promise((done) => setTimeout(done, 50)), bash('touch b'));
  rmSync(project.path('~/.tongs/checkpoints'), { recursive: true });
  await agent.play(bash('rm a'));
  await agent.say('/undo');
  expect(project.read('a')).toBe('kept');
});
