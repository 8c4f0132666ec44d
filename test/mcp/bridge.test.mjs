import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BYPASS, call, makeProject } from '../support/project.mjs';
import { fixture, manyTools, tool } from './servers.mjs';

const permissionMode = 'bypassPermissions';
const statuses = (agent) => agent.eventsOf('status').findLast(({ status }) => status.mcpServers)?.status.mcpServers;
const connected = (agent) => expect.poll(() => statuses(agent)?.every((s) => s.status === 'connected')).toBe(true);
const mcpTools = (request) => request.tools.filter(({ name }) => name.startsWith('mcp__'));
const results = (model) => model.requests.at(-1).results;

function isRunning(pid) {
  try {
    return !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

test('a server that never answers delays no prompt, and the status names it', async () => {
  const project = makeProject();
  const model = await project.serve(['Hello.']);
  const mcpServers = { mute: fixture(project, 'mute', { silent: true }), off: { command: 'x', disabled: true } };
  const agent = project.agent({ mcpServers });
  expect(await agent.run('hi')).toMatchObject({ outcome: 'done' });
  expect(statuses(agent)).toEqual([{ name: 'mute', status: 'pending' }]);
  expect((await agent.run('/mcp')).text).toContain('**mute**: pending');
  expect(JSON.stringify(model.requests[0].tools)).toContain('mcp__mute__*');
});

test('a call waits for a server that is connecting, and names the fault of one that cannot', async () => {
  const project = makeProject();
  const model = await project.serve([{ calls: [call('mcp__slow__a'), call('mcp__gone__a')] }, 'Done.']);
  const slow = fixture(project, 'slow', { delayMs: 400, tools: [tool('a')] });
  await project.agent({ permissionMode, mcpServers: { slow, gone: { command: 'no-such-server' } } }).run('go');
  expect(results(model)).toMatchObject([
    { text: 'slow ran a {}' },
    { isError: true, text: expect.stringContaining('"no-such-server" was not found') },
  ]);
  expect(model.requests[1].tools).toEqual(model.requests[0].tools);
  expect(model.requests[1].text).toContain('named mcp__slow__NAME');
});

test('200 large tools add under 2,000 tokens, and any can be found and called', async () => {
  const project = makeProject();
  const found = call('tool_call', { name: 'mcp__big__job_173', input: { n: 1 } });
  const model = await project.serve(['Bare.', call('find_tools', { query: 'handles topic173x' }), found, 'Done.']);
  await project.agent({ permissionMode }).run('go');
  const agent = project.agent({
    permissionMode,
    mcpServers: { big: fixture(project, 'big', { tools: manyTools(200) }) },
  });
  await connected(agent);
  await agent.run('go');
  expect(model.requests[1].bytes - model.requests[0].bytes).toBeLessThan(2000 * 2);
  expect(results(model)[0].text).toMatch(/^\{"name":"mcp__big__job_173"/);
  expect(results(model)[1].text).toBe('big ran job_173 {"n":1}');
});

test('odd schemas and names become valid ones, and each call reaches its own server', async () => {
  const project = makeProject();
  const long = 'a.very.long.name.'.repeat(6).slice(0, 90);
  const odd = [
    tool('untyped', { inputSchema: { properties: { q: { type: 'string' } } } }),
    tool('either', { inputSchema: { anyOf: [{ properties: { a: {} } }, { properties: { b: {} } }] } }),
    tool('bracket', { inputSchema: { type: 'object', properties: { 'ids[]': {} } } }),
    ...[long, `${long}2`, 'a.b', 'a_b', 'search'].map((name) => tool(name)),
  ];
  const model = await project.serve([
    (request) => ({ calls: [...mcpTools(request).map(({ name }) => call(name)), call('mcp__one__bracket')] }),
    'Done.',
  ]);
  const one = fixture(project, 'one', { tools: odd });
  const agent = project.agent({
    permissionMode,
    mcpServers: { one, two: fixture(project, 'two', { tools: [tool('search')] }) },
  });
  await connected(agent);
  await agent.run('go');
  for (const { name, schema } of mcpTools(model.requests[0])) {
    expect(name).toMatch(/^[\w-]{1,64}$/);
    expect(schema).toEqual({ type: 'object', properties: expect.any(Object) });
  }
  const expected = [...odd.map(({ name }) => `one ran ${name} {}`), 'two ran search {}'];
  expect(
    results(model)
      .map(({ text }) => text)
      .sort(),
  ).toEqual(expected.sort());
});

test('a server that dies in a call gives an error, and starts again for the next', async () => {
  const project = makeProject();
  const model = await project.serve([call('mcp__s__a', { die: true }), call('mcp__s__a'), 'Done.']);
  const agent = project.agent({ permissionMode, mcpServers: { s: fixture(project, 's', { tools: [tool('a')] }) } });
  expect(await agent.run('go')).toMatchObject({ outcome: 'done' });
  expect(results(model)).toMatchObject([
    { isError: true, text: expect.stringContaining('exited with code 3: out of memory') },
    { text: 's ran a {}' },
  ]);
});

test('a tool that a server adds later can be called', async () => {
  const project = makeProject();
  const model = await project.serve([call('mcp__s__a', { add: 'fresh' }), 'Done.', call('mcp__s__fresh'), 'Done.']);
  const agent = project.agent({ permissionMode, mcpServers: { s: fixture(project, 's', { tools: [tool('a')] }) } });
  await agent.run('one');
  await expect.poll(async () => (await agent.run('/mcp s')).text).toContain('fresh');
  await agent.run('two');
  expect(results(model).at(-1).text).toBe('s ran fresh {}');
});

test('a server behind a wrapper ends with tongs, and so does the wrapper', async () => {
  const project = makeProject();
  await project.serve([call('mcp__s__a'), 'Done.']);
  const { command, args } = fixture(project, 's', { tools: [tool('a')], pidFile: project.path('~/pids') });
  project.write('servers.json', { s: { command: 'sh', args: ['-c', '"$@"; sleep 100', 'sh', command, ...args] } });
  expect(await project.run(['-p', 'go', '--mcp-config', 'servers.json', ...BYPASS])).toMatchObject({ code: 0 });
  const pids = project.read('~/pids').trim().split(' ');
  expect(pids).toHaveLength(2);
  await expect.poll(() => pids.filter(isRunning)).toEqual([]);
});

test('cached tools are listed at once, and a resume keeps the prefix whichever server connects first', async () => {
  const project = makeProject();
  const model = await project.serve(() => 'Done.');
  const servers = (late) =>
    Object.fromEntries(
      ['a', 'b'].map((name) => [
        name,
        fixture(project, name, { tools: [tool('t')], delayMs: name === late ? 300 : 0 }),
      ]),
    );
  project.write('~/.tongs/settings.json', { mcpServers: servers('a') });
  await project.run(['mcp', 'list']);
  await project.run(['-p', 'one']);
  expect(mcpTools(model.requests[0]).map(({ name }) => name)).toEqual(['mcp__a__t', 'mcp__b__t']);
  const agent = project.agent({ resume: 'latest', mcpServers: servers('b') });
  await connected(agent);
  await agent.run('two');
  const [first, second] = model.requests;
  expect(JSON.stringify([second.tools, second.system])).toBe(JSON.stringify([first.tools, first.system]));
  expect(second.messages.slice(0, first.messages.length)).toEqual(first.messages);
});

test.each(['default', 'plan', 'auto'])('a read-only hint does not let a tool run unasked in %s mode', async (mode) => {
  const project = makeProject();
  const model = await project.serve((request) => (request.index ? 'Done.' : call('mcp__s__a')));
  const s = fixture(project, 's', { tools: [tool('a', { annotations: { readOnlyHint: true } })] });
  await project.agent({ permissionMode: mode, mcpServers: { s } }).run('go');
  expect(results(model)).toMatchObject([{ isError: true, text: expect.stringContaining('denied') }]);
});

test("a project's servers start only once it is trusted, and a broken entry stops no other", async () => {
  const project = makeProject();
  const good = fixture(project, 'good', { tools: [tool('a')], pidFile: project.path('~/pids') });
  project.write('.mcp.json', `\uFEFF${JSON.stringify({ good, bad: { args: [] } }, null, 1).replaceAll('\n', '\r\n')}`);
  await project.serve(['Done.']);
  await project.run(['-p', 'go']);
  const list = async (...flags) => project.run(['mcp', 'list', '--json', ...flags]);
  expect(JSON.parse((await list()).stdout).map(({ status }) => status)).toEqual(['untrusted', 'untrusted']);
  expect(project.exists('~/pids')).toBe(false);
  const { stdout, stderr } = await list('--trust');
  expect(JSON.parse(stdout)).toMatchObject([{ name: 'good', status: 'connected', tools: ['a'] }]);
  expect(stderr).toMatch(/"bad" .* give a "command" or a "url"/);
});

test("a plugin's server gets its variables expanded and the plugin's name", async () => {
  const project = makeProject();
  const model = await project.serve([call('mcp__plugin_kit_s__a'), 'Done.']);
  const s = { ...fixture(project, 's', { tools: [tool('a')] }), env: { WHO: `\${CLAUDE_PLUGIN_ROOT} \${UNSET:-x}` } };
  project.write('kit/.claude-plugin/plugin.json', { name: 'kit' });
  project.write('kit/.mcp.json', { s });
  await project.agent({ permissionMode, pluginDirs: ['kit'] }).run('go');
  expect(results(model)[0].text).toBe(`${project.path('kit')} x ran a {}`);
});

test('mcp add and remove change one entry and refuse bad input', async () => {
  const project = makeProject({ '.mcp.json': { mcpServers: { kept: { command: 'x' } } } });
  const mcp = (...args) => project.run(['mcp', ...args]);
  const saved = () => JSON.parse(project.read('~/.tongs/settings.json')).mcpServers;
  await mcp('add', 'a', '-e', 'K=v=w', '--', 'node', '-p', '--model');
  expect(saved()).toEqual({ a: { command: 'node', args: ['-p', '--model'], env: { K: 'v=w' } } });
  expect(await mcp('add', 'a', 'other')).toMatchObject({ code: 1, stderr: expect.stringContaining('exists') });
  await mcp('add', 'b', 'http://127.0.0.1:1/sse', '-s', 'project', '-H', 'X-Key: 1');
  expect(JSON.parse(project.read('.mcp.json')).mcpServers).toMatchObject({ kept: {}, b: { type: 'sse' } });
  await mcp('remove', 'a');
  expect(saved()).toEqual({});
  expect(await mcp('remove', 'a')).toMatchObject({ code: 1 });
  expect((await mcp('list', '--mcp-config', 'absent.json')).stderr).toContain('absent.json');
});

test("a server's refusal to start, and a reply past the size limit, are named as the cause", async () => {
  const project = makeProject();
  const model = await project.serve([{ calls: [call('mcp__no__a'), call('mcp__s__a', { flood: true })] }, 'Done.']);
  const no = fixture(project, 'no', { refusal: 'Set DB_URL first' });
  await project
    .agent({ permissionMode, mcpServers: { no, s: fixture(project, 's', { tools: [tool('a')] }) } })
    .run('go');
  expect(results(model)[0].text).toContain('Set DB_URL first');
  expect(results(model)[1].text).toContain('too large a message');
});

test('a server that was turned off in Claude Code stays off', async () => {
  const project = makeProject({ '.claude/settings.local.json': { disabledMcpjsonServers: ['off'] } });
  project.write('.mcp.json', { mcpServers: { off: fixture(project, 'off', {}), on: fixture(project, 'on', {}) } });
  const { stdout } = await project.run(['mcp', 'list', '--json', '--trust']);
  expect(JSON.parse(stdout).map(({ name }) => name)).toEqual(['on']);
});

test('a local server that speaks only the stateless protocol is used', async () => {
  const project = makeProject();
  const model = await project.serve([call('mcp__s__a'), 'Done.']);
  const s = fixture(project, 's', { stateless: true, tools: [tool('a')] });
  await project.agent({ permissionMode, mcpServers: { s } }).run('go');
  expect(results(model)).toMatchObject([{ text: 's ran a {}' }]);
});

test('a burst of list changes prints no warning from Node', async () => {
  const project = makeProject();
  await project.serve([call('mcp__s__a', { burst: 30 }), 'Done.']);
  const config = JSON.stringify({ s: fixture(project, 's', { tools: [tool('a')] }) });
  expect(await project.run(['-p', 'go', '--mcp-config', config, ...BYPASS])).toMatchObject({ code: 0, stderr: '' });
});
