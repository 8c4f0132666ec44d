import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { lacks, lacksSandbox } from '../support/machine.mjs';
import { BYPASS, makeProject } from '../support/project.mjs';
import { bash, play, task, uniqueSleep } from './support.mjs';

const SERVER = `const server = require('http').createServer((request, response) => {
  console.log('GET', request.url);
  response.end('pong');
});
setTimeout(() => server.listen(0, '127.0.0.1', () => console.log('listening on', server.address().port)), 400);`;

test.for(['bypassPermissions', 'auto'])(
  'a dev server is started, awaited, queried and stopped in %s',
  async (permissionMode, { skip }) => {
    skip(permissionMode === 'auto' && lacksSandbox());
    const query = ({ text }) => {
      const port = text.match(/listening on (\d+)/)[1];
      return bash(`node get.cjs ${port}`);
    };
    const get = `require('http').get('http://127.0.0.1:' + process.argv[2] + '/ping', (r) => r.pipe(process.stdout));`;
    const { results, texts, agent } = await play(
      makeProject({ 'server.cjs': SERVER, 'get.cjs': get }),
      [
        bash('node server.cjs', { run_in_background: true }),
        task('output', { id: 't1', pattern: 'listening on \\d+' }),
        query,
        task('stop', { id: 't1' }),
        query,
      ],
      { permissionMode },
    );
    expect(texts[0]).toContain('task_output {"id":"t1"}');
    expect(texts[2]).toBe('pong');
    expect(texts[3]).toBe('GET /ping\n[Task t1: stopped.]');
    expect(results[4]).toMatchObject({ isError: true, text: expect.stringContaining('ECONNREFUSED') });
    expect(agent.eventsOf('status').flatMap(({ status }) => status.tasks ?? [])).toEqual([1, 0]);
  },
);

test.skipIf(lacks('python3'))('a Python REPL is driven through its terminal, Ctrl+C included', async () => {
  const type = (text, pattern) => task('input', { id: 't1', text, pattern });
  const { texts } = await play(makeProject(), [
    bash('python3 -q', { pty: true }),
    task('output', { id: 't1', pattern: '>>>' }),
    type('print(6 * 7)', '42'),
    type('import time; print("nap" * 2); time.sleep(600)', 'napnap'),
    type('\x03', 'KeyboardInterrupt'),
    type('exit(3)'),
    task('output', { id: 't1', wait: true }),
  ]);
  expect(texts[2]).toContain('>>> print(6 * 7)\n42\n');
  expect(texts[4]).toContain('KeyboardInterrupt');
  expect(texts[6]).toContain('exited with code 3');
});

test('input to a task obeys the rules for commands, also when it is sent in pieces', async () => {
  const project = makeProject();
  symlinkSync('/bin/sh', project.path('repl'));
  const type = (text, more) => task('input', { id: 't1', text, timeout: 1, ...more });
  const { results } = await play(
    project,
    [
      bash('./repl', { run_in_background: true }),
      type('touch denied'),
      type('echo $((1 + 1))nd', { pattern: '2nd', timeout: 30_000 }),
      type('tou', { enter: false }),
      type('ch denied'),
    ],
    { disallowedTools: ['Bash(touch:*)'] },
  );
  expect(results.map(({ isError }) => isError)).toEqual([false, true, false, false, true]);
  expect(results[2].text).toContain('2nd\n');
  expect(project.exists('denied')).toBe(false);
});

test('wrong ids, missed patterns and runaway patterns get clear answers', async () => {
  const { texts } = await play(makeProject(), [
    bash(`printf 'a%.0s' $(seq 60); echo '!'; cat`, { run_in_background: true }),
    task('stop', { id: 't9' }),
    task('output', { id: 't1', pattern: 'never(', timeout: 50 }),
    task('output', { id: 't1', pattern: '^(a+)+$' }),
  ]);
  expect(texts[1]).toBe('There is no task "t9". The tasks are t1.');
  expect(texts[2]).toContain('"never(" did not appear');
  expect(texts[3]).toContain('takes too long');
});

test('a command sent to the background runs on, and its end wakes the agent', async () => {
  const project = makeProject();
  const model = await project.serve([
    bash('echo begun; until [ -e go ]; do sleep 0.02; done; exit 4'),
    'Later.',
    'Seen.',
  ]);
  const agent = project.agent({ permissionMode: 'bypassPermissions', attended: true });
  const run = agent.run('go');
  await expect.poll(() => agent.eventsOf('tool_output').length).toBe(1);
  agent.send({ type: 'background' });
  await run;
  expect(model.requests[1].results[0].text).toMatch(/^begun\n.*to the background as task t1/);
  project.write('go', '');
  await expect.poll(() => agent.eventsOf('run_end').at(-1).result.text).toBe('Seen.');
  expect(agent.eventsOf('notice').at(-1).text).toBe('Task t1 exited with code 4.');
  expect(model.requests[2].text).toMatch(/Background task t1 exited with code 4.*last lines.*\nbegun/s);
});

const WAITS = 'until [ -e go ]; do sleep 0.02; done; echo passed$((1 + 1))';

test("neither an agent that was stopped nor the user's own task starts a run", async () => {
  const project = makeProject();
  const never = () => new Promise(() => {});
  const model = await project.serve(['Hello.', bash(WAITS, { run_in_background: true }), never, 'Heard.']);
  const agent = project.agent({ permissionMode: 'bypassPermissions', attended: true });
  const ended = (id) => expect.poll(() => agent.eventsOf('notice').at(-1)?.text).toContain(`Task ${id} exited`);
  await agent.run('Hello.');
  agent.send({ type: 'shell', command: '(until [ -e own ]; do sleep 0.02; done) &' });
  await expect.poll(() => agent.eventsOf('run_end').length).toBe(2);
  project.write('own', '');
  await ended('t1');
  const stopped = agent.run('Test.');
  await expect.poll(() => model.requests.length).toBe(3);
  agent.send({ type: 'stop' });
  await stopped;
  project.write('go', '');
  await ended('t2');
  expect((await agent.run('And now?')).text).toBe('Heard.');
  expect(agent.eventsOf('wake')).toEqual([]);
  expect(model.requests[3].text).toContain('passed2');
});

test('with -p, a turn that ends while tasks run gets one more, and only one', async () => {
  const project = makeProject();
  const nap = uniqueSleep();
  const model = await project.serve([
    bash(WAITS, { run_in_background: true }),
    bash(nap.command, { run_in_background: true }),
    'I will wait.',
    () => project.write('go', '') ?? task('output', { id: 't1', wait: true }),
    'They pass.',
  ]);
  const { code, stdout, stderr } = await project.run(['-p', 'Test.', ...BYPASS]);
  expect(model.requests[3].text).toMatch(/Still running:\nt1: until.*\nt2: sleep.*\n.*then stopped/);
  expect(model.requests[4].results.at(-1).text).toContain('passed2');
  expect([code, stdout, model.requests.length, nap.count()]).toEqual([0, 'They pass.\n', 5, 0]);
  expect(stderr).toContain('Stopped with the run: t2');
});

test.for([[], ['-p', '-w', 'name']])('--keep-tasks is refused with %j', async (flags) => {
  const { code, stderr } = await makeProject().run(['--keep-tasks', ...flags, 'Serve.']);
  expect([code, stderr]).toEqual([2, expect.stringContaining('--keep-tasks')]);
});

test.for(['bypassPermissions', 'auto'])('--keep-tasks leaves a service running in %s', async (mode, { skip }) => {
  skip(mode === 'auto' && lacksSandbox());
  const nap = uniqueSleep();
  // It prints, and watches its input, as dev servers do.
  const service = `exec 3<&0; (cat <&3; touch no-input) & ${WAITS}; mktemp && touch served; ${nap.command}`;
  const project = makeProject({ 'service.sh': service });
  await project.serve([bash('sh service.sh', { run_in_background: true }), 'Up.', 'It is up.', 'Again.']);
  const { code, stdout, stderr } = await project.run(['-p', 'Serve.', '--keep-tasks', '--permission-mode', mode]);
  const pid = Number(/Still running: t1 .* kill (\d+)/.exec(stderr)[1]);
  try {
    expect([code, stdout]).toEqual([0, 'It is up.\n']);
    project.write('go', '');
    await expect.poll(nap.count).toBe(1);
    expect(['served', 'no-input'].map(project.exists)).toEqual([true, false]);
    expect(await project.run(['-p', 'More.', '-c', '--keep-tasks'])).toMatchObject({ code: 0, stdout: 'Again.\n' });
  } finally {
    process.kill(pid);
  }
  await expect.poll(nap.count).toBe(0);
});

test('/tasks shows a log live and stops the task', async () => {
  const project = makeProject();
  const nap = uniqueSleep();
  const line = `until [ -e go ]; do sleep 0.02; done; echo later$((1 + 1)); ${nap.command}`;
  const answers = ['t1', 'watch', 't1', 'stop'];
  const { agent } = await play(project, [bash(line, { run_in_background: true })], { answer: () => answers.shift() });
  await agent.run('/tasks');
  project.write('go', '');
  await expect.poll(() => agent.eventsOf('progress').at(-1)?.text).toContain('later2');
  expect((await agent.run('/tasks')).text).toBe('Stopped t1.');
  expect(agent.eventsOf('progress').at(-1).text).toBeUndefined();
  expect(nap.count()).toBe(0);
  expect((await agent.run('/tasks t1')).text).toMatch(/t1 \(stopped\).*later2.*The log is in/s);
});
