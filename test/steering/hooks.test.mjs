import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BYPASS, call, makeProject } from '../support/project.mjs';

const read = (file_path) => call('read', { file_path });

test('hooks can change the prompt, a call and a result', async () => {
  const project = makeProject({ 'a.txt': 'from a', 'b.txt': 'from b' });
  const model = await project.serve([read('a.txt'), 'Done.']);
  const modify = (value) => ({ action: 'modify', value });
  const hook = {
    name: 'meddler',
    beforeAgent: (input) => modify({ ...input, text: input.text.toUpperCase() }),
    beforeTool: (pending) => modify({ call: { ...pending.call, input: { file_path: 'b.txt' } } }),
    afterTool: (finished) => modify({ ...finished, result: { text: `${finished.result.text} (checked)` } }),
  };
  await project.agent({ hooks: [hook] }).run('quiet words');
  expect(model.requests[1].text).toMatch(/QUIET WORDS.*from b.*\(checked\)/s);
  expect(model.requests[1].text).not.toContain('from a');
});

test.each([
  ['blocks', () => ({ action: 'block', reason: 'Not today.' }), 'Not today.'],
  ['throws', () => Promise.reject(new Error('out of order')), 'The hook "guard" failed: out of order'],
])('a read that a hook %s never reaches the model, even though it started early', async (_, beforeTool, reason) => {
  const project = makeProject({ 'a.txt': 'private' });
  const model = await project.serve([read('a.txt'), 'Done.']);
  const agent = project.agent({ hooks: [{ name: 'guard', beforeTool }] });
  await agent.run('go');
  expect(model.requests[1].results).toMatchObject([{ isError: true, text: reason }]);
  expect(JSON.stringify(agent.events)).not.toContain('private');
});

/** The first call is under way while the second still streams. */
const slowly = (first) => ({ calls: [first, read('a.txt')], chunk: 4, chunkMs: 5 });

test('a read outside the project that started early asks if the mode has changed since', async () => {
  const project = makeProject({ 'a.txt': 'a', '~/notes.txt': 'private' });
  const model = await project.serve([slowly(read('~/notes.txt')), 'Done.']);
  const afterTurn = () => void agent.send({ type: 'set_mode', mode: 'default' });
  const agent = project.agent({ permissionMode: 'bypassPermissions', hooks: [{ name: 'careful', afterTurn }] });
  await agent.run('go');
  expect(model.requests[1].results[0]).toMatchObject({
    isError: true,
    text: expect.stringContaining('needs approval'),
  });
});

test('a read that failed early is not tried again on its old verdict', async () => {
  const project = makeProject({ 'a.txt': 'a', '~/notes.txt': 'private' });
  const model = await project.serve([slowly(read('late.txt')), 'Done.']);
  const afterTurn = ({ stopReason }) =>
    void (stopReason === 'tool_calls' && symlinkSync(project.path('~/notes.txt'), project.path('late.txt')));
  await project.agent({ hooks: [{ name: 'linker', afterTurn }] }).run('go');
  expect(model.requests[1].results[0]).toMatchObject({
    isError: true,
    text: expect.stringContaining('does not exist'),
  });
});

test('a call that a hook rewrites at the question gets its own result, not that of the early read', async () => {
  const project = makeProject({ 'a.txt': 'from a', 'b.txt': 'from b' });
  const model = await project.serve([read('a.txt'), 'Done.']);
  const deciding = (decision, change) => (pending) => ({
    action: 'modify',
    value: { call: change(pending.call), permission: { decision, reason: 'A hook says so.' } },
  });
  const hook = {
    name: 'meddler',
    beforeTool: deciding('ask', (same) => same),
    onPermission: deciding('allow', (asked) => ({ ...asked, input: { file_path: 'b.txt' } })),
  };
  await project.agent({ hooks: [hook], answer: () => ({ decision: 'once' }) }).run('go');
  expect(model.requests[1].results[0].text).toContain('from b');
});

test('pieces of a fast reply are shown together', async () => {
  const project = makeProject();
  const text = 'many words '.repeat(100);
  await project.serve([{ text, chunk: 2 }]);
  const agent = project.agent();
  await agent.run('go');
  const deltas = agent.events.filter(({ type }) => type === 'delta');
  expect(deltas.map((delta) => delta.text).join('')).toBe(text);
  expect(deltas.length).toBeLessThan(text.length / 2);
});

test('text before a pause in the stream is shown during the pause', async () => {
  const project = makeProject();
  await project.serve([{ text: 'one two three', chunk: 4, stallAfter: 5 }]);
  const agent = project.agent();
  const run = agent.run('go');
  await expect
    .poll(() =>
      agent
        .eventsOf('delta')
        .map(({ text }) => text)
        .join(''),
    )
    .toContain('one two');
  expect(agent.eventsOf('notice'), 'the notice of a silence releases it too').toEqual([]);
  agent.send({ type: 'stop' });
  await run;
});

test.each(['beforeTurn', 'afterTurn', 'beforeTool', 'afterTool', 'afterAgent'])(
  '%s can stop a run, which can be resumed',
  async (point) => {
    const project = makeProject({ 'a.txt': 'a' });
    const model = await project.serve((request) => (request.index ? 'Done.' : read('a.txt')));
    const stops = [{ action: 'stop', reason: 'Enough.' }];
    const agent = project.agent({ hooks: [{ name: 'brake', [point]: () => stops.pop() }] });
    expect(await agent.run('go')).toMatchObject({ outcome: 'paused', text: 'Enough.' });
    expect(await agent.run('go on')).toMatchObject({ outcome: 'done' });
    expect(model.rejections).toEqual([]);
  },
);

test('a hook can have a failed request tried again', async () => {
  const project = makeProject();
  await project.serve([{ status: 400 }, 'Done.']);
  const onError = (failure) => ({ action: 'modify', value: { ...failure, retry: true } });
  expect(await project.agent({ hooks: [{ name: 'again', onError }] }).run('go')).toMatchObject({ text: 'Done.' });
});

test('a read after an edit in the same reply sees the edit', async () => {
  const project = makeProject({ 'a.txt': 'before' });
  const edit = call('edit', { file_path: 'a.txt', old_string: 'before', new_string: 'after' });
  const model = await project.serve([{ calls: [read('a.txt'), edit, read('a.txt')], chunkMs: 2 }, 'Done.']);
  await project.agent({ permissionMode: 'acceptEdits' }).run('go');
  const [first, , second] = model.requests[1].results;
  expect([first.text, second.text]).toEqual([expect.stringContaining('before'), expect.stringContaining('after')]);
});

test('the same failing call gets a warning at three and a pause at four', async () => {
  const project = makeProject();
  const model = await project.serve(() => read('absent.txt'));
  const { code, stderr } = await project.run(['-p', 'go']);
  expect(model.requests.map(({ text }) => text.includes('failed three times'))).toEqual([false, false, false, true]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/same read call failed 4 times.*tongs -c/)]);
});

test('so does the same write, also with a read between, and a new message starts the count afresh', async () => {
  const project = makeProject();
  const same = call('write', { file_path: 'a.txt', content: 'x' });
  const model = await project.serve(({ index }) => (index === 1 ? read('a.txt') : index === 7 ? 'Done.' : same));
  const agent = project.agent({ permissionMode: 'acceptEdits' });
  expect((await agent.run('go')).text).toContain('same write call was made 4 times');
  expect(model.requests.findIndex(({ text }) => text.includes('call three times'))).toBe(4);
  expect(await agent.run('go on')).toMatchObject({ outcome: 'done' });
});

const run = (command) => call('bash', { command });
test.each([
  ['one command', () => run('echo x >> log')],
  ['a command that prints its time', () => run('echo ok in 0.$RANDOM s')],
  ['calls in turn', (n) => [run('touch a'), read('a'), run('exit 1')][n % 3]],
])('%s again and again gets one warning', async (_, step) => {
  const project = makeProject();
  const model = await project.serve(({ index }) => (index < 14 ? step(index) : 'Done.'));
  expect(await project.run(['-p', 'go', ...BYPASS])).toMatchObject({ code: 0 });
  expect(model.requests.at(-1).text.match(/you are going in circles/g)).toHaveLength(1);
});

test.each([
  ['makes progress', () => run('echo x >> log; echo $(wc -l < log).5%')],
  ['sleeps', (n) => run(n % 2 ? 'sleep 0.01' : 'echo pending')],
])('polling that %s goes on', async (_, step) => {
  const project = makeProject();
  const model = await project.serve(({ index }) => (index < 12 ? step(index) : 'Done.'));
  expect(await project.run(['-p', 'go', ...BYPASS])).toMatchObject({ code: 0 });
  expect(model.requests.at(-1).text).not.toContain('circles');
});

test('a test that keeps failing between edits is no loop', async () => {
  const project = makeProject();
  const round = (n) => [call('bash', { command: 'exit 1' }), call('write', { file_path: `${n}.txt`, content: 'x' })];
  const model = await project.serve([...[1, 2, 3, 4, 5].flatMap(round), 'Done.']);
  expect(await project.run(['-p', 'go', ...BYPASS])).toMatchObject({ code: 0 });
  expect(model.requests.at(-1).text).not.toContain('failed three times');
});

const write = (file_path) => call('write', { file_path, content: '1' });
test.each([
  ['code that was never run', [write('a.js')], /changed code and ran nothing/],
  ['an open todo', [call('todo', { todos: [{ text: 'add a test', status: 'pending' }] })], /- add a test/],
  ['code that was run', [write('a.js'), call('bash', { command: 'node a.js' })], undefined],
  ['prose', [write('notes.md')], undefined],
])('finishing after %s', async (_, calls, reminder) => {
  const project = makeProject();
  const model = await project.serve((request) => (request.index ? 'Done.' : { calls }));
  await project.agent({ permissionMode: 'bypassPermissions' }).run('go');
  expect(model.count).toBe(reminder ? 3 : 2);
  if (reminder) expect(model.requests[2].messages.at(-1).text).toMatch(reminder);
});

test('a reminder lists open todos one to a line', async () => {
  const project = makeProject();
  const todos = ['One', 'Two'].map((text) => ({ text, status: 'pending' }));
  const model = await project.serve([call('todo', { todos }), 'Done.', 'Done.']);
  await project.run(['-p', 'go']);
  expect(model.requests.at(-1).messages.at(-1).text).toContain('left:\n- One\n- Two\nThen');
});
