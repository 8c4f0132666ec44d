import { expect, test } from 'vitest';
import { BYPASS, call, KEY, makeProject } from '../support/project.mjs';
import { fillerTool, isSummaryRequest, working } from './script.mjs';

const compactions = (agent) => agent.eventsOf('notice').filter(({ text }) => text.startsWith('Compacted')).length;
const smallAgent = (project, options) => project.agent({ contextWindow: 8000, tools: [fillerTool()], ...options });

test('rules, pins, todos, changed files and the latest request survive many compactions word for word', async () => {
  const project = makeProject({ 'AGENTS.md': 'use pnpm' });
  const todos = [{ text: 'port the parser', status: 'pending' }];
  const opening = [
    'Hi.',
    call('todo', { todos }),
    call('write', { file_path: 'notes/made.txt', content: 'x' }),
    'Ok.',
    'Ok.',
  ];
  const work = working(40, 2000, 'A summary that forgets it all.');
  const model = await project.serve((request) => opening[request.index] ?? work(request), { window: 8000 });
  const agent = smallAgent(project, { permissionMode: 'acceptEdits' });
  for (const text of ['hello', 'leave vendor/ alone', '/pin target Node 20']) await agent.run(text);

  expect(await agent.run('now do <the> long {{task}}')).toMatchObject({ outcome: 'done' });
  expect(compactions(agent)).toBeGreaterThanOrEqual(3);
  expect(model.rejections).toEqual([]);
  const { text } = model.requests.findLast((request) => !isSummaryRequest(request));
  for (const kept of [
    'use pnpm',
    'leave vendor/ alone',
    'target Node 20',
    'port the parser',
    '- notes/made.txt',
    'now do <the> long {{task}}',
  ]) {
    expect(text).toContain(kept);
  }
});

test('the summary is asked for before the window is full, on the cached prefix, and later turns are kept', async () => {
  const project = makeProject();
  const model = await project.serve(working(60, 1700));
  const agent = project.agent({ contextWindow: 30_000, tools: [fillerTool()] });
  await agent.run('go');

  const summary = model.requests.find(isSummaryRequest);
  const first = model.requests.find((request) => request.text.includes('SUMMARY of the work.'));
  expect(first.index - summary.index).toBeGreaterThan(2);
  expect([summary.system, summary.tools]).toEqual([model.requests[0].system, model.requests[0].tools]);
  const before = model.requests[first.index - 1];
  const unsummarised = before.results.slice(summary.results.length).map(({ id }) => id);
  expect(first.results.map(({ id }) => id)).toEqual(expect.arrayContaining(unsummarised));
  expect(first.results.at(-1).text).toMatch(/^begin-\d+- some.*end-\d+-$/);
});

test('output that was masked or summarised away can be fetched back', async () => {
  const project = makeProject();
  const work = working(12, 2000);
  let asks = [];
  const model = await project.serve((request) => asks.shift()?.(request) ?? work(request));
  const agent = smallAgent(project);
  await agent.run('go');
  expect(model.requests.at(-1).text).not.toContain('begin-1-');

  const recall = (input) => call('tool_call', { name: 'recall', input });
  await agent.run('/compact');
  asks = [
    () => recall({ query: 'begin-1-' }),
    ({ results }) => recall({ id: results.at(-1).text.match(/^id (\d+)/)[1] }),
  ];
  await agent.run('what was the first output?');
  expect(model.requests.at(-1).results.at(-1).text).toMatch(/^begin-1- .*end-1-$/);
});

test('a history far larger than the window is summarised in pieces, and the recent turn is kept', async () => {
  const project = makeProject();
  await project.serve(working(30, 2000));
  const roomy = project.agent({ tools: [fillerTool()] });
  await roomy.run('the first request');
  await roomy.close();

  // tongs believes in a large window, and only the server knows better.
  const model = await project.serve(working(0, 0), { window: 9000 });
  expect(await project.run(['-c', '-p', 'and now this'])).toMatchObject({ code: 0, stdout: 'Finished.\n' });
  expect(model.requests.filter(isSummaryRequest).length).toBeGreaterThan(1);
  expect(model.requests.at(-1).text).toMatch(/SUMMARY.*the first request.*Finished\..*and now this/s);
});

test('instructions that fill the window stop the run, and the message says what fills it', async () => {
  const project = makeProject({ 'AGENTS.md': 'Always do the right thing. '.repeat(1200) });
  const model = await project.serve(() => 'Never sent.');
  const { code, stderr } = await project.run(['-p', 'hi', '--context-window', '8000']);
  expect([code, model.count]).toEqual([1, 0]);
  expect(stderr).toMatch(/window is full.*instructions take \d{4}/);
});

test.each([
  ['is refused', { status: 401 }],
  ['is empty', ''],
  ['is a tool call', call('write', { file_path: 'no.txt', content: 'no' })],
])('a summary that %s loses nothing, and is tried only a few times', async (_, failure) => {
  const project = makeProject();
  const model = await project.serve(working(100, 500, failure));
  const agent = smallAgent(project, { permissionMode: 'bypassPermissions' });
  expect(await agent.run('go')).toMatchObject({
    outcome: 'failed',
    text: expect.stringContaining('history is unchanged'),
  });
  expect(model.requests.filter(isSummaryRequest).length).toBeLessThanOrEqual(8);
  expect(project.exists('no.txt')).toBe(false);

  await agent.close();
  const next = await project.serve(['Still here.']);
  await project.run(['-c', '-p', 'again']);
  expect(next.requests[0].results).toHaveLength(agent.eventsOf('tool_end').length);
  expect(next.requests[0].text).toContain('begin-1-');
});

test('a message sent during a slow summary arrives once, and stopping a summary changes nothing', async () => {
  const project = makeProject();
  let release;
  const slow = () =>
    new Promise((resolve) => {
      release = resolve;
    });
  const model = await project.serve((request) => (isSummaryRequest(request) ? slow() : 'A reply.'));
  const agent = project.agent();
  await agent.run('one');

  const stopped = agent.run('/compact');
  await expect.poll(() => model.count).toBe(2);
  agent.send({ type: 'stop' });
  expect(await stopped).toMatchObject({ outcome: 'stopped' });
  expect(compactions(agent)).toBe(0);

  const compacted = agent.run('/compact the parser');
  await expect.poll(() => model.count).toBe(3);
  expect(model.requests[2].text).toMatch(/A reply\..*focus on: the parser/s);
  agent.send({ type: 'prompt', text: 'typed meanwhile' });
  release('The summary.');
  expect(await compacted).toMatchObject({ outcome: 'done', text: 'The summary.' });
  await expect.poll(() => model.count).toBe(4);
  expect(model.requests[3].text.match(/typed meanwhile/g)).toHaveLength(1);
});

test('the summary can be viewed and edited, and a pin set in one run reaches the next', async () => {
  const project = makeProject();
  const model = await project.serve((request) => (isSummaryRequest(request) ? 'Wrong summary.' : 'A reply.'));
  await project.run(['-p', 'one']);
  await project.run(['-c', '-p', '/pin target Node 20']);
  await project.run(['-c', '-p', 'two']);
  expect(model.requests[1].text).toContain('target Node 20');
  expect((await project.run(['-c', '-p', '/compact'])).stdout).toBe('Wrong summary.\n');

  const agent = project.agent({ resume: 'latest', answer: ({ text }) => text.replace('Wrong', 'Right') });
  await agent.run('/summary edit');
  expect((await agent.run('/summary')).text).toBe('Right summary.');
  await agent.run('three');
  expect(model.requests.at(-1).text).toMatch(/Right summary.*target Node 20/s);
  expect(model.requests.at(-1).text).not.toContain('Wrong');
});

test('2,000 turns finish within the window, keep the first constraint, and hold no more as they go', async () => {
  const project = makeProject({ 'data.txt': 'a line of plain words in a file\n'.repeat(60) });
  // Reports the live heap on request, from inside the built program.
  project.write(
    '~/heap.cjs',
    "process.on('SIGUSR2', () => { gc(); console.error('heap', process.memoryUsage().heapUsed); });",
  );
  let [turns, summaries, last] = [0, 0, undefined];
  const model = await project.serve(
    (request) => {
      if (isSummaryRequest(request)) return `Summary ${++summaries}.`;
      last = request;
      if (turns === 500 || turns === 1950) child.kill('SIGUSR2');
      return turns++ < 2000 ? call('read', { file_path: 'data.txt', limit: 2000 + turns }) : 'Finished.';
    },
    { window: 32_000, keep: false },
  );
  const env = { NODE_OPTIONS: `--require ${project.path('~/heap.cjs')}` };
  project.write(
    '~/heap.cjs',
    `require('v8').setFlagsFromString('--expose-gc'); const gc = require('vm').runInNewContext('gc'); ${project.read('~/heap.cjs')}`,
  );
  const child = project.start(['-p', 'Work on, and never touch legacy/.', '--context-window', '32000', ...BYPASS], {
    env,
  });
  const { code, stdout, stderr } = await child.finished;

  expect([code, stdout, model.rejections]).toEqual([0, 'Finished.\n', []]);
  expect(stderr.match(/Compacted/g).length).toBeGreaterThanOrEqual(20);
  expect(last.text).toContain('never touch legacy/.');
  const [early, late] = [...stderr.matchAll(/heap (\d+)/g)].map(([, bytes]) => Number(bytes));
  // The results in between add up to 3 MB.
  expect(late - early).toBeLessThan(2_000_000);
}, 300_000);

test('a background summary that failed is written anew when it is needed', async () => {
  const project = makeProject();
  let summaries = 0;
  await project.serve(working(40, 500, () => (summaries++ ? 'A summary.' : { status: 400 })));
  const agent = smallAgent(project);
  expect(await agent.run('go')).toMatchObject({ outcome: 'done' });
  expect(compactions(agent)).toBeGreaterThan(0);
  expect(agent.eventsOf('notice').filter(({ text }) => text.includes('failed'))).toEqual([]);
});

test("a secret in a compaction's focus is masked", async () => {
  const project = makeProject();
  const model = await project.serve(() => 'A reply.');
  const agent = project.agent();
  for (const text of ['one', `/compact the key ${KEY}`]) await agent.run(text);
  expect(model.requests[1].text).toContain('focus on: the key');
  expect(model.requests[1].text).not.toContain(KEY);
});
