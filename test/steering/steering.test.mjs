import { expect, test } from 'vitest';
import { call, makeProject, sdk } from '../support/project.mjs';

/** A tool that runs until `finish` is called or it is stopped. */
function gate() {
  const { defineTool, z } = sdk();
  const waiting = [];
  const tool = defineTool({
    name: 'wait',
    description: 'Waits.',
    input: z.object({}),
    prepare: () => ({
      title: 'Wait',
      access: [],
      run: ({ signal }) =>
        new Promise((resolve, reject) => {
          waiting.push(() => resolve({ text: 'waited' }));
          signal.addEventListener('abort', () => reject(signal.reason));
        }),
    }),
  });
  const reached = (count = 1) => expect.poll(() => waiting.length).toBe(count);
  return { tools: [tool], reached, finish: () => waiting.at(-1)() };
}

async function working(script, options) {
  const project = makeProject();
  const model = await project.serve(script);
  const { tools, reached, finish } = gate();
  const agent = project.agent({ tools, ...options });
  const status = () => Object.assign({}, ...agent.eventsOf('status').map((event) => event.status));
  return { project, model, agent, reached, finish, status, result: agent.run('start') };
}

test('a steer arrives before the next request, a follow-up after the task, and injected context starts nothing', async () => {
  const { model, agent, reached, finish, status } = await working([call('wait'), 'Task done.', 'Follow-up done.']);
  await reached();
  agent.send({ type: 'prompt', text: 'afterwards this', delivery: 'follow_up' });
  agent.send({ type: 'prompt', text: 'rather that' });
  agent.send({ type: 'inject', text: 'the build is red' });
  await expect.poll(() => status().queued).toEqual(['rather that', 'afterwards this']);
  finish();
  await expect.poll(() => agent.eventsOf('run_end').length).toBe(2);
  expect(model.requests[1].text).toMatch(/waited.*the build is red.*rather that/s);
  expect(model.requests[1].text).not.toContain('afterwards this');
  expect(model.requests[2].text).toMatch(/Task done\..*afterwards this/s);
});

test('pause holds at the tool boundary until resume, and the status says so', async () => {
  const { model, agent, reached, finish, result } = await working([call('wait'), 'Done.']);
  await reached();
  agent.send({ type: 'pause' });
  await expect.poll(() => agent.eventsOf('status').at(-1).status.paused).toBe(true);
  finish();
  await expect.poll(() => agent.eventsOf('tool_end').length).toBe(1);
  agent.send({ type: 'get_status' });
  await expect.poll(() => agent.events.at(-1).status).toMatchObject({ busy: true, paused: true, mode: 'default' });
  expect(model.count).toBe(1);
  agent.send({ type: 'resume' });
  expect(await result).toMatchObject({ outcome: 'done' });
});

test('stop answers every call, hands the queue back and leaves a history that the API accepts', async () => {
  const calls = [call('wait'), call('bash', { command: 'touch ran' })];
  const { project, model, agent, reached, result } = await working([{ calls }, 'Fine.'], {
    permissionMode: 'bypassPermissions',
  });
  await reached();
  agent.send({ type: 'prompt', text: 'queued words' });
  agent.send({ type: 'stop' });
  expect(await result).toMatchObject({ outcome: 'stopped' });
  expect(agent.eventsOf('draft')).toMatchObject([{ text: 'queued words' }]);
  await agent.run('again');
  expect(model.requests[1].results).toMatchObject([{ isError: true }, { isError: true }]);
  expect(project.exists('ran')).toBe(false);
});

test('stop in mid-stream keeps the words so far', async () => {
  const { model, agent, result } = await working([
    { text: 'Half a thought, never ended', chunk: 14, stallAfter: 3 },
    'Fine.',
  ]);
  await expect.poll(() => agent.eventsOf('delta').length).toBe(1);
  agent.send({ type: 'stop' });
  expect(await result).toMatchObject({ outcome: 'stopped' });
  await agent.run('again');
  expect(model.requests[1].messages.at(-2)).toMatchObject({ role: 'assistant', text: 'Half a thought' });
});

test('redirect drops the task for the new one', async () => {
  const { model, agent, reached, result } = await working([call('wait'), 'New task done.']);
  await reached();
  agent.send({ type: 'prompt', text: 'do this instead', delivery: 'redirect' });
  expect(await result).toMatchObject({ outcome: 'stopped' });
  await expect.poll(() => agent.eventsOf('run_end')[1]?.result.text).toBe('New task done.');
  expect(model.requests[1].text).toContain('do this instead');
});

test('/cancel ends the running call, and the task goes on', async () => {
  const { model, agent, reached, result } = await working([call('wait'), 'Done.']);
  await reached();
  agent.send({ type: 'prompt', text: '/cancel' });
  expect(await result).toMatchObject({ outcome: 'done' });
  expect(model.requests[1].results).toMatchObject([{ isError: true }]);
});

test('cancelling one call leaves the other and the run going', async () => {
  const calls = [{ ...call('wait'), id: 'first' }, call('wait')];
  const { model, agent, reached, finish, result } = await working([{ calls }, 'Done.']);
  await reached(2);
  agent.send({ type: 'cancel_tool', callId: 'first' });
  finish();
  expect(await result).toMatchObject({ outcome: 'done' });
  expect(model.requests[1].results).toMatchObject([{ id: 'first', isError: true }, { text: 'waited' }]);
});

test('pause holds sub-agents too', async () => {
  const script = [call('agent', { prompt: 'work' }), call('wait'), 'Report.', 'Done.'];
  const { model, agent, reached, finish, status, result } = await working(script);
  await reached();
  agent.send({ type: 'pause' });
  await expect.poll(() => status().paused).toBe(true);
  finish();
  await expect.poll(() => agent.eventsOf('tool_end').length).toBe(1);
  expect([model.count, agent.eventsOf('reply').length]).toEqual([2, 2]);
  agent.send({ type: 'resume' });
  expect(await result).toMatchObject({ outcome: 'done' });
});
