import { randomBytes } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, renameSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bash, edit, scriptedAgent, write } from '../support/play.mjs';
import { BYPASS, call, KEY, makeProject } from '../support/project.mjs';
import { TONGS } from '../support/scratch.mjs';
import { contentsOf, lines } from './tree.mjs';

const untilFile = (name) => `while [ ! -e ../${name} ]; do sleep 0.02; done`;

test('tongs diff, undo and redo work on the last request, leave the repository alone, and tell the model', async () => {
  const project = makeProject({ 'a.txt': '1\n' }, { git: true });
  project.write('b', 'untracked\n');
  const model = await project.serve([bash('sed -i s/1/2/ a.txt; rm b; echo K=hidden > .env'), 'Done.', 'Noted.']);
  await project.run(['-p', 'change', ...BYPASS]);
  project.git('commit', '-qam', 'Mine');
  const repository = contentsOf(project.path('.git'));

  const { stdout: diff } = await project.run(['diff']);
  expect(diff).toContain('--- a/a.txt\n+++ b/a.txt\n@@ -1,1 +1,1 @@\n-1\n+2\n--- a/b\n+++ /dev/null');
  expect(diff).not.toContain('hidden');
  expect(JSON.parse((await project.run(['undo', '--dry-run', '--json'])).stdout)).toEqual([
    { path: '.env', action: 'removed' },
    { path: 'a.txt', action: 'restored' },
    { path: 'b', action: 'recreated' },
  ]);
  expect(project.read('a.txt')).toBe('2\n');
  expect(await project.run(['undo'])).toMatchObject({ code: 0, stdout: expect.stringContaining('- restored: a.txt') });
  expect([project.read('a.txt'), project.read('b'), project.exists('.env')]).toEqual(['1\n', 'untracked\n', false]);
  expect(contentsOf(project.path('.git'))).toEqual(repository);

  await project.run(['-c', '-p', 'go on']);
  expect(model.requests[2].text).toMatch(/undid your changes to: .*a\.txt/);
  await project.run(['redo']);
  expect([project.read('a.txt'), project.exists('b')]).toEqual(['2\n', false]);
  expect((await project.run(['redo'])).stdout).toBe('There is nothing to redo.\n');
});

test("the user's edits before, between and after stay, also on the next line", async () => {
  const project = makeProject({ a: lines(40, { 30: 'before' }), b: 'b' });
  const agent = await scriptedAgent(project);
  const user = (from, to) => () => project.write('a', project.read('a').replace(from, to));
  await agent.play(
    edit('a', 'line 1\n', 'agent\n'),
    user('line 20\n', 'between\n'),
    bash('sed -i "s/line 9$/shell/" a'),
  );
  user('line 2\n', 'after\n')();
  project.write('b', 'user');
  await agent.say('/undo');
  expect([project.read('a'), project.read('b')]).toEqual([
    lines(40, { 2: 'after', 20: 'between', 30: 'before' }),
    'user',
  ]);
});

test('on an overlap, undo changes nothing and says where; forced, it can itself be undone', async () => {
  const project = makeProject({ a: lines(9), b: 'old' });
  await (await scriptedAgent(project)).play(edit('a', 'line 5', 'agent'), edit('b', 'old', 'new'));
  project.write('a', lines(9, { 5: 'user' }));
  const before = contentsOf(project.root);
  expect(await project.run(['undo'])).toMatchObject({ code: 1, stderr: expect.stringMatching(/conflict: a .*line 5/) });
  expect(contentsOf(project.root)).toEqual(before);
  await project.run(['undo', '--force']);
  expect([project.read('a'), project.read('b')]).toEqual([lines(9), 'old']);
  await project.run(['redo']);
  expect(contentsOf(project.root)).toEqual(before);
});

test('/undo asks on an overlap, and keeps a new folder in which the user has put a file', async () => {
  const project = makeProject();
  const agent = await scriptedAgent(project, { answer: () => 'skip' });
  await agent.play(write('a', 'agent'), write('d/b', 'agent'));
  project.write('a', 'user');
  project.write('d/mine', 'user');
  await agent.say('/undo');
  expect(agent.eventsOf('question')[0].question.body).toContain('conflict: `a`');
  expect(Object.keys(contentsOf(project.root))).toEqual(['a', 'd', 'd/mine']);
});

test('undoing a request that changed nothing writes nothing, and further undos step back', async () => {
  const project = makeProject({ a: '0' });
  const agent = await scriptedAgent(project);
  await agent.play(edit('a', '0', '1'));
  await agent.play(edit('a', '1', '2'));
  await agent.play(bash('touch ../elsewhere'));
  const { ctimeMs } = statSync(project.path('a'));
  expect(await agent.say('/undo')).toContain('changed no files');
  expect(statSync(project.path('a')).ctimeMs).toBe(ctimeMs);
  const seen = [];
  for (const line of ['/undo', '/undo', '/undo', '/redo', '/redo'])
    seen.push((await agent.say(line)) && project.read('a'));
  expect(seen).toEqual(['1', '0', '0', '1', '2']);
  expect(await agent.say('/diff --all')).toContain('-0\n+2');
});

test("undo refuses while the conversation runs, and a second conversation's change waits its turn and stays", async () => {
  const project = makeProject();
  const [first, second] = [await scriptedAgent(project), await scriptedAgent(project)];
  const running = first.play(bash(`touch a; ${untilFile('go')}`));
  await expect.poll(() => project.exists('a')).toBe(true);
  expect(await project.run(['undo'])).toMatchObject({ code: 1, stderr: expect.stringContaining('is running') });
  const waiting = second.play(write('b', 'second'));
  await expect
    .poll(() =>
      second
        .eventsOf('notice')
        .map(({ text }) => text)
        .join(),
    )
    .toContain('Waiting for a command');
  project.write('../go', '');
  await Promise.all([running, waiting]);
  await project.run(['undo', '--session', first.eventsOf('conversation')[0].id]);
  expect([project.exists('a'), project.exists('b')]).toEqual([false, true]);
});

test('a command that was running when tongs was killed is undone, but not what the user did later', async () => {
  const project = makeProject({ a: 'precious', b: 'old' }, { git: true });
  const repository = contentsOf(project.path('.git'));
  await project.serve([bash(`rm a; ${untilFile('never')}`)]);
  const child = project.start(['-p', 'go', ...BYPASS]);
  await expect.poll(() => project.exists('a')).toBe(false);
  child.kill('SIGKILL');
  await child.finished;
  await new Promise((done) => setTimeout(done, 1100));
  project.write('b', 'user');
  expect((await project.run(['undo'])).stdout).toContain('left alone: b');
  expect([project.read('a'), project.read('b')]).toEqual(['precious', 'user']);
  expect(contentsOf(project.path('.git'))).toEqual(repository);
});

test('tongs killed at the moment of its next request has lost nothing of a command or an edit', async () => {
  for (const step of [bash('mkdir d; mv a d'), edit('a', 'old', 'new')]) {
    const project = makeProject({ a: 'old' });
    await project.serve([step, () => child.kill('SIGKILL') && 'Too late.']);
    const child = project.start(['-p', 'go', ...BYPASS]);
    await child.finished;
    expect((await project.run(['diff'])).stdout).toContain('-old');
    await project.run(['undo']);
    expect([project.read('a'), project.exists('d')]).toEqual(['old', false]);
  }
});

test('killed in mid-snapshot, tongs leaves the repository as it was, and the next run is covered', async () => {
  const project = makeProject({ a: 'old' }, { git: true });
  for (let i = 0; i < 8; i++) project.write(`bulk/${i}`, randomBytes(2 ** 21));
  const repository = contentsOf(project.path('.git'));
  await project.serve(({ results, text }) =>
    results.length ? 'Done.' : bash(text.includes('Second run') ? 'rm -r a bulk' : `touch a; ${untilFile('never')}`),
  );
  const child = project.start(['-p', 'go', ...BYPASS]);
  await expect.poll(() => project.exists('~/.tongs/checkpoints/HEAD'), { interval: 2 }).toBe(true);
  child.kill('SIGKILL');
  await child.finished;
  expect(contentsOf(project.path('.git'))).toEqual(repository);
  await project.run(['-p', 'Second run', ...BYPASS]);
  expect(project.exists('a')).toBe(false);
  await project.run(['undo']);
  expect([project.read('a'), statSync(project.path('bulk/7')).size]).toEqual(['old', 2 ** 21]);
});

test('a store in which a crash left empty files is mended', async () => {
  const project = makeProject({ a: 'old' }, { git: true });
  const oid = project.git('hash-object', 'a').trim();
  for (const name of ['HEAD', `objects/${oid.slice(0, 2)}/${oid.slice(2)}`])
    project.write(`~/.tongs/checkpoints/${name}`, '');
  const agent = await scriptedAgent(project);
  await agent.play(bash('rm a'));
  await agent.say('/undo');
  expect(project.read('a')).toBe('old');
});

test("a tongs that a command starts in the same project does not wait, and its changes are the command's", async () => {
  const project = makeProject({ a: 'old' });
  const inner = `ANTHROPIC_API_KEY=${KEY} node '${TONGS}' -p 'Inner run' ${BYPASS.join(' ')}`;
  await project.serve(({ results, text }) => {
    if (results.length) return 'Done.';
    return text.includes('Inner run') ? { calls: [bash('rm a'), write('b', 'new')] } : bash(inner);
  });
  await project.run(['-p', 'go', ...BYPASS]);
  expect(Object.keys(contentsOf(project.root))).toEqual(['b']);
  await project.run(['undo']);
  expect(Object.keys(contentsOf(project.root))).toEqual(['a']);
});

test("deleting a conversation removes its copies of files, and keeps another's", async () => {
  const project = makeProject({ a: 'first', b: 'second' }, { git: true });
  const oids = project.git('hash-object', 'a', 'b').trim().split('\n');
  const held = () => {
    const all = project.git(
      '-C',
      project.path('~/.tongs/checkpoints'),
      'cat-file',
      '--batch-all-objects',
      '--batch-check',
    );
    return oids.map((oid) => all.includes(oid));
  };
  await project.serve([bash('rm a'), 'Done.', bash('rm b'), 'Done.']);
  for (const prompt of ['one', 'two']) await project.run(['-p', prompt, ...BYPASS]);
  const [second, first] = JSON.parse((await project.run(['sessions', '--json'])).stdout);
  expect(await project.run(['sessions', '--delete', first.id])).toMatchObject({ code: 0, stderr: '' });
  expect(held()).toEqual([false, true]);
  await project.run(['undo']);
  expect(project.read('b')).toBe('second');
  await project.run(['-p', `/delete ${second.id}`]);
  expect(held()).toEqual([false, false]);
});

test.for([
  ['repository', 900, true],
  ['plain folder', 3100, false],
])('a large %s gets its first snapshot while the model is still answering', async ([, length, git]) => {
  const files = Array.from({ length }, (_, n) => [`${n}`.padEnd(240, 'x'), `${n}`]);
  const project = makeProject({ ...Object.fromEntries(files), a: 'old' }, { git });
  const packs = project.path('~/.tongs/checkpoints/objects/pack');
  const agent = await scriptedAgent(project);
  await agent.play(
    () => expect.poll(() => existsSync(packs) && readdirSync(packs).join()).toContain('.idx'),
    () => project.write('a', 'user'),
    bash('rm a'),
  );
  await agent.say('/undo');
  expect(project.read('a')).toBe('user');
});

test('undo names an unreadable file and folder, and restores the rest', async () => {
  const project = makeProject({ a: 'old', sealed: 'x', 'closed/b': 'y' });
  for (const name of ['sealed', 'closed']) chmodSync(project.path(name), 0);
  await project.serve([bash('rm -f a sealed; chmod 700 closed; rm -r closed'), 'Done.']);
  // Root reads everything until it gives up these rights.
  const asUser = process.getuid()
    ? ['env']
    : ['setpriv', '--inh-caps=-all', '--bounding-set=-dac_override,-dac_read_search'];
  await project.spawn(asUser[0], [...asUser.slice(1), process.execPath, TONGS, '-p', 'go', ...BYPASS]).finished;
  const { code, stderr } = await project.run(['undo']);
  expect(code).toBe(1);
  for (const name of ['sealed', 'closed']) expect(stderr).toContain(`not restored: ${name} (it could not be read`);
  expect(project.read('a')).toBe('old');
});

test('undo follows a renamed project', async () => {
  const project = makeProject({ a: 'old' });
  await project.serve([bash('rm a'), 'Done.']);
  await project.run(['-p', 'go', ...BYPASS]);
  renameSync(project.root, project.path('../store'));
  await project.run(['undo'], { cwd: project.path('../store') });
  expect(project.read('../store/a')).toBe('old');
});

test('what changed while only a background task ran is listed, and reverted only when asked', async () => {
  const project = makeProject({ a: 'old' });
  const agent = await scriptedAgent(project);
  await agent.play(
    bash(`${untilFile('go')}; echo task > log; ${untilFile('never')}`, { run_in_background: true }),
    edit('a', 'old', 'new'),
  );
  project.write('../go', '');
  await expect.poll(() => project.exists('log') && project.read('log')).toBe('task\n');
  const report = await agent.say('/undo');
  expect(report.match(/left alone: .*/g)).toEqual(['left alone: `log` (it changed while only a background task ran)']);
  expect([project.read('a'), project.exists('log')]).toEqual(['old', true]);
  await agent.say('/redo');
  await agent.say('/undo --background');
  expect([project.read('a'), project.exists('log')]).toEqual(['old', false]);
});

test.for([
  ['both', '1', false],
  ['code', '1', true],
  ['conversation', '3', false],
])('the rewind picker goes back in %s, and /redo reverses it', async ([part, content, remembered]) => {
  const project = makeProject({ a: '0' });
  const answer = ({ choices }) => (choices.find(({ label }) => label === 'Request 2') ?? { value: part }).value;
  const agent = await scriptedAgent(project, { answer });
  for (const step of [0, 1, 2]) await agent.play(edit('a', `${step}`, `${step + 1}`));
  await agent.say('/rewind');
  const [requests, parts] = agent.eventsOf('question').map(({ question }) => question);
  expect(requests.choices.map(({ label, detail }) => `${label}: ${detail}`)).toEqual(
    [3, 2, 1].map((n) => `Request ${n}: a`),
  );
  expect(parts.body).toContain('restored: `a`');
  expect(project.read('a')).toBe(content);
  expect(agent.eventsOf('draft').map(({ text }) => text)).toEqual(remembered ? [] : ['Request 2']);

  await agent.say('/redo');
  expect(project.read('a')).toBe('3');
  await agent.say(`/rewind 1 ${part}`);
  await agent.play();
  const { text } = agent.model.requests.at(-1);
  expect([text.includes('Request 2'), text.includes('Request 3'), text.includes('undid')]).toEqual([
    true,
    remembered,
    remembered,
  ]);
});

test('the todos go back with the conversation', async () => {
  const agent = await scriptedAgent(makeProject());
  await agent.play();
  await agent.play(call('todo', { todos: [{ text: 'Later', status: 'done' }] }));
  const shown = () => agent.eventsOf('status').findLast(({ status }) => status.todos).status.todos;
  expect(shown()).toHaveLength(1);
  await agent.say('/rewind 1');
  expect(shown()).toEqual([]);
});

test('without a conversation, or with a stray word, undo says so', async () => {
  const project = makeProject();
  expect(await project.run(['undo'])).toMatchObject({ code: 1, stderr: expect.stringContaining('no conversation') });
  expect(await project.run(['redo', 'everything'])).toMatchObject({ code: 2 });
});
