import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test } from 'vitest';

import { bash, scriptedAgent } from '../support/play.mjs';
import { call, makeProject, sdk } from '../support/project.mjs';
import { TONGS } from '../support/scratch.mjs';

const toolThat = (kind, path, run) => ({
  name: 'custom',
  description: 'A tool of the caller.',
  input: sdk().z.object({}),
  prepare: () => ({ title: 'Custom', access: [{ kind, path }], run }),
});

test.each([
  ['heeds', (signal) => once(signal, 'abort').then(() => signal.throwIfAborted())],
  ['ignores', () => new Promise(() => {})],
])('a read that started early and %s its signal is cancelled, and runs once', async (_, wait) => {
  const project = makeProject({ a: '' });
  let runs = 0;
  const tool = toolThat('read', project.path('a'), ({ signal }) => ++runs && wait(signal));
  const agent = await scriptedAgent(project, { tools: [tool] });
  agent.subscribe((event) => event.type === 'tool_start' && agent.send({ type: 'cancel_tool', callId: event.call.id }));
  expect((await agent.play(call('custom')))[0].text).toContain('stopped');
  await agent.close();
  expect(runs).toBe(1);
});

test('a read that started early is stopped when a hook refuses it', async () => {
  const project = makeProject({ a: '' });
  let given;
  const tool = toolThat('read', project.path('a'), ({ signal }) => {
    given = signal;
    return new Promise(() => {});
  });
  const hooks = [{ name: 'no', beforeTool: () => ({ action: 'block', reason: 'No.' }) }];
  await (await scriptedAgent(project, { tools: [tool], hooks })).play(call('custom'));
  expect(given.aborted).toBe(true);
});

test('a read-only agent cannot write with a tool of any name', async () => {
  const project = makeProject();
  const tool = toolThat('write', project.path('a'), async () => ({ text: 'Written.' }));
  const agent = await scriptedAgent(project, { tools: [tool] });
  await agent.play(call('agent', { prompt: 'Look.', subagent_type: 'explore' }), call('custom'));
  expect(agent.eventsOf('tool_denied')).toMatchObject([{ reason: expect.stringContaining('may not write') }]);
});

test('a subscriber that throws or rejects stops neither the agent nor the others', async () => {
  const agent = await scriptedAgent(makeProject());
  agent.subscribe(() => JSON.parse('{'));
  agent.subscribe(() => Promise.reject(new Error('late')));
  const seen = [];
  agent.subscribe(({ type }) => seen.push(type));
  expect((await agent.run('go')).outcome).toBe('done');
  expect(seen).toContain('run_end');
  expect(agent.eventsOf('notice').map(({ text }) => text)).toEqual(
    Array(2).fill(expect.stringContaining('subscriber')),
  );
});

test('a hundred commands in one reply take turns, with few file descriptors', async () => {
  const project = makeProject({ a: 'text' });
  const model = await project.serve([
    { calls: Array.from({ length: 100 }, (_, i) => bash(`cat a; echo ${i}`)) },
    'Done.',
  ]);
  const { stderr } = await project.spawn('sh', [
    '-c',
    'ulimit -n 256; exec "$@"',
    'sh',
    process.execPath,
    TONGS,
    '-p',
    'go',
  ]).finished;
  expect([stderr, model.requests[1].results.filter(({ isError }) => !isError).length]).toEqual(['', 100]);
});

test('a stop does not wait for the MCP server of a slash command to start', async () => {
  const mcpServers = { slow: { command: 'sleep', args: ['600'] } };
  const agent = await scriptedAgent(makeProject(), { mcpServers });
  const running = agent.run('/mcp__slow__x');
  await expect.poll(() => agent.eventsOf('run_start')).toHaveLength(1);
  agent.send({ type: 'prompt', text: '/mcp__slow__y' });
  agent.send({ type: 'stop' });
  expect((await running).outcome).toBe('stopped');
  expect(agent.eventsOf('notice')).toEqual([]);
});

test('a remote MCP server is reached through the proxy', async () => {
  const project = makeProject();
  const asked = [];
  const proxy = createServer(async (request, response) => {
    asked.push(request.url);
    const { id, method } = JSON.parse(Buffer.concat(await request.toArray()).toString() || '{}');
    const result = {
      initialize: {
        protocolVersion: '2025-11-25',
        capabilities: { tools: {} },
        serverInfo: { name: 'far', version: '1' },
      },
      'tools/list': { tools: [{ name: 'ping', inputSchema: { type: 'object' } }] },
    }[method];
    if (id === undefined) return response.writeHead(method ? 202 : 405).end();
    const answer = result ? { result } : { error: { code: -32601, message: 'Unknown method' } };
    response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
  }).on('connect', (request, socket) => asked.push(request.url) && socket.end('HTTP/1.1 403 Forbidden\r\n\r\n'));
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  project.onCleanUp(() => proxy.close());
  const mcpServers = { plain: { url: 'http://mcp.test/mcp' }, secure: { url: 'https://mcp.test/mcp' } };
  project.write('~/.tongs/settings.json', { mcpServers });
  const { stdout } = await project.run(['mcp', 'list', '--json'], {
    env: { ALL_PROXY: `127.0.0.1:${proxy.address().port}` },
  });
  expect(JSON.parse(stdout)).toMatchObject([
    { tools: ['ping'] },
    { problem: expect.stringContaining('proxy refused') },
  ]);
  expect(asked).toContain('mcp.test:443');
});
