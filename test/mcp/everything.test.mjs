import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, test } from 'vitest';
import { call, makeProject } from '../support/project.mjs';
import { EVERYTHING } from './servers.mjs';

const permissionMode = 'bypassPermissions';
const STDIO = { command: process.execPath, args: [EVERYTHING, 'stdio'] };

async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

async function listen(project, transport, path, chosenPort) {
  const port = chosenPort ?? (await freePort());
  const child = spawn(process.execPath, [EVERYTHING, transport], {
    env: { PORT: port },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  project.onCleanUp(() => child.kill('SIGKILL'));
  let said = '';
  child.stderr.on('data', (text) => {
    said += text;
  });
  await expect.poll(() => said).toContain(`port ${port}`);
  return { child, url: `http://127.0.0.1:${port}${path}` };
}

test.each([
  ['stdio', async () => STDIO],
  [
    'streamable HTTP',
    async (project) => ({ type: 'http', url: (await listen(project, 'streamableHttp', '/mcp')).url }),
  ],
  ['SSE', async (project) => ({ type: 'sse', url: (await listen(project, 'sse', '/sse')).url })],
])('the reference server gives tools, resources and prompts over %s', async (_, start) => {
  const project = makeProject();
  const calls = [
    call('mcp__all__get-sum', { a: 2, b: 3 }),
    call('mcp__all__get-tiny-image'),
    call('mcp__all__get-sum'),
  ];
  const model = await project.serve((request) => (request.index === 1 ? { calls } : 'Done.'));
  const agent = project.agent({ permissionMode, mcpServers: { all: await start(project) } });
  await agent.run('/mcp__all__args-prompt "San Jose" state=CA');
  expect(model.requests[0].text).toContain("What's weather in San Jose, CA?");

  await agent.run('See @all:demo://resource/dynamic/text/7.');
  const last = model.requests[2];
  expect(last.text).toContain('Resource 7: This is a plaintext resource');
  expect(last.results).toMatchObject([{ text: 'The sum of 2 and 3 is 5.' }, {}, { isError: true }]);
  expect(JSON.stringify(last.body)).toContain('image/png');

  agent.send({ type: 'get_completions', query: 'all:demo' });
  await expect.poll(() => agent.eventsOf('completions')[0]?.choices[0]?.value).toMatch(/^all:demo:\/\//);
});

test('a remote server that dies in a call gives an error, and the run goes on', async () => {
  const project = makeProject();
  const { child, url } = await listen(project, 'streamableHttp', '/mcp');
  const model = await project.serve([
    call('mcp__all__trigger-long-running-operation', { duration: 100, steps: 1000 }),
    'Done.',
  ]);
  const agent = project.agent({ permissionMode, mcpServers: { all: { url } } });
  agent.subscribe((event) => event.type === 'tool_output' && child.kill('SIGKILL'));
  expect(await agent.run('go')).toMatchObject({ outcome: 'done' });
  expect(model.requests[1].results).toMatchObject([{ isError: true, text: expect.stringContaining('"all" failed') }]);
});

test("a server does not get the provider's key", async () => {
  const project = makeProject();
  const model = await project.serve([call('mcp__all__get-env'), 'Done.']);
  await project.agent({ permissionMode, mcpServers: { all: STDIO } }).run('go');
  expect(model.requests[1].results[0].text).toContain('"HOME"');
  expect(model.requests[1].results[0].text).not.toContain('ANTHROPIC_API_KEY');
});

test('a remote server that was restarted gets a new session, and the call succeeds', async () => {
  const project = makeProject();
  const { child, url } = await listen(project, 'streamableHttp', '/mcp');
  const model = await project.serve([call('mcp__all__echo', { message: 'again' }), 'Done.']);
  const agent = project.agent({ permissionMode, mcpServers: { all: { url } } });
  await agent.run('/mcp all');
  child.kill('SIGKILL');
  await once(child, 'exit');
  await listen(project, 'streamableHttp', '/mcp', new URL(url).port);
  await agent.run('go');
  expect(model.requests[1].results).toMatchObject([{ text: 'Echo: again' }]);
});

test('an SSE address without a type connects, and the model can read its resources', async () => {
  const project = makeProject();
  const { url } = await listen(project, 'sse', '/sse');
  const model = await project.serve([
    call('mcp__all__read_resource', { uri: 'demo://resource/dynamic/text/2' }),
    'Done.',
  ]);
  await project.agent({ permissionMode, mcpServers: { all: { url } } }).run('go');
  expect(model.requests[1].results[0].text).toContain('Resource 2');
});
