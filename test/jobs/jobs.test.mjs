import { once } from 'node:events';
import { chmodSync, readFileSync, renameSync, statSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { bash, write } from '../support/play.mjs';
import { BYPASS, KEY } from '../support/project.mjs';
import { gated } from '../tui/start.mjs';
import { lines } from '../undo/tree.mjs';
import { byTask, eventually, jobProject } from './support.mjs';

const never = () => new Promise(() => {});

test('a job works in a worktree, ends its process, comes back for a message, and its merge can be undone', async () => {
  const steps = [bash("sed -i 's/line 5/job/' a"), 'Changed.', write('b', 'b\n'), 'Added.'];
  const project = await jobProject(steps, { a: lines(9) });
  project.write('a', lines(9, { 1: 'uncommitted' }));
  const { id } = JSON.parse(await project.bg(`change the lines with ${KEY}`, ...BYPASS, '--output-format', 'json'));
  expect(await project.succeed('jobs', 'wait', id)).toBe('Changed.');
  await eventually(() => project.row(id).owner).toBe(null);
  expect(JSON.stringify(project.row(id))).not.toContain(KEY);
  expect(project.read('a')).not.toContain('job');

  await project.succeed('jobs', 'send', id.slice(0, 4), 'add', 'b');
  const result = JSON.parse(await project.succeed('jobs', 'wait', id, '--output-format', 'json'));
  expect(result).toMatchObject({ subtype: 'success', result: 'Added.', num_turns: 2 });
  const branch = expect.stringMatching(/^tongs\/change-lines-/);
  expect(await project.list()).toMatchObject([{ id, state: 'done', branch, files: 2, added: 2, removed: 1 }]);
  expect(JSON.parse(await project.succeed('sessions', '--json'))).toMatchObject([{ branch, state: 'done' }]);
  expect(await project.succeed('jobs', 'review', id)).toContain('-line 5\n+job');

  project.write('a', lines(9, { 1: 'uncommitted', 9: 'later' }));
  expect(await project.succeed('jobs', 'merge', id)).toContain('Merged 2 files: a, b');
  expect(project.read('a')).toBe(lines(9, { 1: 'uncommitted', 5: 'job', 9: 'later' }));
  expect(project.leftovers()).toEqual([]);
  await project.succeed('undo');
  expect([project.read('a'), project.exists('b')]).toEqual([lines(9, { 1: 'uncommitted', 9: 'later' }), false]);
});

test('a conflict changes nothing, unmerged work is not dropped unasked, and the job can resolve it', async () => {
  const resolve = bash('grep -c "^job$\\|^mine$" a.txt > count; echo both > a.txt');
  const project = await jobProject([
    bash('echo job > a.txt; git commit -qam Job'),
    'Done.',
    'No.',
    resolve,
    'Resolved.',
  ]);
  chmodSync(project.path('a.txt'), 0o666);
  const id = await project.bg('change it', ...BYPASS);
  await project.succeed('jobs', 'wait', id);
  project.write('a.txt', 'mine\n');
  const refusal = async (...args) => {
    const { code, stderr } = await project.run(['jobs', ...args, id]);
    expect([code, project.read('a.txt')]).toEqual([1, 'mine\n']);
    return stderr;
  };
  expect(await refusal('merge')).toMatch(/conflict with yours:\n {2}a.txt.*--resolve/s);
  expect(await refusal('drop')).toContain('1 changed file and 1 commit, which would be lost');
  await refusal('merge', '--resolve');
  await project.succeed('jobs', 'wait', id);
  expect(await refusal('merge')).toContain('still marked in a.txt');
  await refusal('merge', '--resolve');
  await project.succeed('jobs', 'wait', id);
  expect(await project.succeed('jobs', 'merge', id)).toMatch(/The branch tongs\/\S+ stays, for its 1 commit/);
  expect([project.read('a.txt'), project.read('count')]).toEqual(['both\n', '2\n']);
  expect(statSync(project.path('a.txt')).mode & 0o777).toBe(0o666);
});

test('a killed job is stopped, and goes on from its log with what was sent to it meanwhile', async () => {
  const project = await jobProject(({ index, text }) =>
    index === 1 || text.includes('one more') ? never() : index ? 'Finished.' : write('b', 'b\n'),
  );
  const id = await project.bg('work', ...BYPASS);
  await eventually(() => project.model.count).toBe(2);
  await project.succeed('jobs', 'send', id, 'and hurry');
  expect((await project.run(['jobs', 'merge', id])).stderr).toContain('is running');
  await project.kill(id);
  expect(await project.list()).toMatchObject([{ state: 'stopped' }]);
  expect(await project.run(['jobs', 'wait', id])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('interrupted'),
  });

  const keyless = await project.run(['jobs', 'send', id, 'lost?'], { env: { ANTHROPIC_API_KEY: '' } });
  expect([keyless.code, keyless.stderr]).toEqual([1, expect.stringContaining('ANTHROPIC_API_KEY')]);
  await project.succeed('jobs', 'send', id, 'and take care');
  await project.succeed('jobs', 'wait', id);
  expect(project.model.requests.at(-1).text).toMatch(/work.*Go on with the task.*and hurry.*and take care/s);

  await project.succeed('jobs', 'send', id, 'one more');
  await eventually(() => project.model.requests.at(-1).text).toContain('one more');
  expect(await project.succeed('jobs', 'stop', id)).toBe(`Stopped ${id}.`);
  expect(await project.list()).toMatchObject([{ state: 'stopped', files: 1 }]);
  await project.succeed('jobs', 'drop', '--force', id);
  expect(project.leftovers()).toEqual([]);
});

test('bad input gets a clear answer and leaves nothing', async () => {
  const project = await jobProject([]);
  const cases = [
    [['jobs', 'merge', 'nope'], 1, 'There is no job "nope"'],
    [['attach', 'nope'], 1, 'There is no job "nope"'],
    [['--bg'], 2, 'needs a prompt'],
    [['--bg', 'go', '--model', 'nowhere/model'], 1, 'nowhere'],
    [['--bg', 'go', '-w', 'a..b'], 2, 'cannot name a branch'],
    [['-p', 'go', '--best-of', 'a,b'], 2, 'needs --until'],
  ];
  for (const [args, code, words] of cases)
    expect(await project.run(args)).toMatchObject({ code, stderr: expect.stringContaining(words) });
  expect(project.leftovers()).toEqual([]);
});

test('without a repository a job works in a copy, also under a home too long for a socket', async () => {
  const project = await jobProject([write('b', 'b\n'), 'Done.'], undefined, { git: false });
  project.env.TONGS_HOME = project.path(`~/${'long'.repeat(30)}`);
  const { stdout, stderr } = await project.run(['--bg', 'go', ...BYPASS]);
  expect(stderr).toContain('no git repository');
  await project.succeed('jobs', 'wait', stdout.trim());
  await project.succeed('jobs', 'merge', stdout.trim());
  expect(project.read('b')).toBe('b\n');
});

test('only its owner reaches a job, and a client that stops reading or sends nonsense holds nothing up', async () => {
  const { reply, release } = gated({ text: 'word '.repeat(200_000), chunk: 100_000 });
  const project = await jobProject([reply]);
  const id = await project.bg('go', '--no-worktree');
  const path = `${project.home}/jobs/${id}.sock`;
  expect([statSync(`${project.home}/jobs`).mode & 0o777, statSync(path).mode & 0o777]).toEqual([0o700, 0o600]);
  const [deaf, confused] = [connect(path).pause(), connect(path).resume()];
  onTestFinished(() => deaf.destroy());
  confused.write('{"type":"unheard of"}\nnull\n');
  await once(confused, 'close');
  release();
  await eventually(() => project.row(id).state).toBe('done');
  await project.succeed('jobs', 'drop', id);
  expect(project.leftovers()).toEqual([]);
});

test('a client that falls far behind is let go, and the job ends as usual', async () => {
  const { reply, release } = gated('Finished.');
  const project = await jobProject([reply]);
  const id = await project.bg('go', '--no-worktree');
  const deaf = connect(`${project.home}/jobs/${id}.sock`).pause();
  onTestFinished(() => deaf.destroy());
  const closed = new Promise((resolve) => deaf.on('close', resolve).on('error', () => {}));
  // The job answers each with the same text, and a write tells when it has hung up.
  const ask = (error) => error || deaf.write(`{"type":"get_masked","text":"${'word '.repeat(200_000)}"}\n`, ask);
  ask();
  await closed;
  release();
  expect(await project.succeed('jobs', 'wait', id)).toBe('Finished.');
  await eventually(() => project.row(id).owner).toBe(null);
});

test('a job of another version is named as such', async () => {
  const project = await jobProject(['Done.']);
  const id = await project.bg('go');
  await project.succeed('jobs', 'wait', id);
  const other = createServer((socket) => socket.write('{"type":"hello","version":"99.0.0"}\n'));
  onTestFinished(() => other.close());
  await once(other.listen(`${project.home}/jobs/${id}.sock`), 'listening');
  const { pid } = project.spawn('sleep', ['60']);
  const stat = project.exists('/proc/self') ? ` ${readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ')[21]}` : '';
  project.query('UPDATE jobs SET owner = ? RETURNING id', pid + stat);
  expect((await project.run(['jobs', 'send', id, 'more'])).stderr).toMatch(/runs tongs 99.0.0.*tongs jobs stop/);
});

test('a job waits out a failure that ends a script', async () => {
  const down = { status: 529, headers: { 'retry-after': '0' } };
  const project = await jobProject([down, down, 'Back.'], { '~/.tongs/settings.json': { maxRetries: 0 } });
  expect((await project.run(['-p', 'go'])).code).toBe(1);
  expect(await project.succeed('jobs', 'wait', await project.bg('go'))).toBe('Back.');
});

test("jobs share the day's budget, and stop at it without asking", async () => {
  const { reply, release } = gated();
  const spendAll = async ({ body }) => ({
    ...(await reply()),
    calls: [bash('true')],
    usage: { output: body.max_tokens },
  });
  const project = await jobProject(spendAll, { '~/.tongs/settings.json': { budget: { day: { usd: 0.5 } } } });
  const ids = [await project.bg('one', '--no-worktree'), await project.bg('two', '--no-worktree')];
  await eventually(() => project.query("SELECT 1 FROM entries WHERE kind = 'prefix'").length).toBe(2);
  release();
  for (const id of ids)
    expect(await project.run(['jobs', 'wait', id])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('budget.day'),
    });
  expect(project.query('SELECT total(cost_usd) AS usd FROM usage')[0].usd).toBeLessThanOrEqual(0.5);
});

test("-w with -p keeps its work, hides the user's env file as at home, and -r goes on there", async () => {
  const files = { '.gitignore': '.env\n', 'sub/a': '' };
  const steps = [
    bash('cat ../.env; wc -c < ../.env > size; git branch --show-current'),
    'One.',
    bash('cat size'),
    'Two.',
  ];
  const project = await jobProject(byTask({ first: steps, lazy: [] }), files);
  project.write('.env', 'API_TOKEN=s3cr3t-value-0123456789\n');
  await project.succeed('-p', '-w', 'a lazy prompt');
  expect(project.leftovers()).toEqual([]);

  const { stderr } = await project.run(['-p', 'first', '-w', 'topic', ...BYPASS], { cwd: project.path('sub') });
  expect(stderr).toContain('The work is kept on tongs/topic');
  expect(project.model.requests.at(-1).results[0].text).toMatch(/API_TOKEN=(?!s3cr3t).*tongs\/topic/s);
  const [{ conversationId }] = await project.list();
  await project.run(['-p', 'again', '-r', conversationId, ...BYPASS], { cwd: project.path('sub') });
  expect(project.model.requests.at(-1).results[1].text).toContain('34');
  expect((await project.run(['sessions', '--delete', conversationId])).stderr).toContain('Its unmerged work stays');
  await project.succeed('jobs', 'merge', 'topic');
  expect(project.read('sub/size')).toContain('34');
  expect(project.leftovers()).toEqual([]);
});

test('a job in place follows its project to a new name', async () => {
  const project = await jobProject(['Done.']);
  const id = await project.bg('go', '--no-worktree');
  await eventually(() => project.row(id)).toMatchObject({ state: 'done', owner: null });
  const cwd = `${project.root}-renamed`;
  renameSync(project.root, cwd);
  await project.run(['sessions'], { cwd });
  expect(JSON.parse((await project.run(['jobs', '--json'], { cwd })).stdout)).toMatchObject([{ id, folder: cwd }]);
});
