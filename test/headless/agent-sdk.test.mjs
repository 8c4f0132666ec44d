// Anthropic's Agent SDK, with tongs in the place of Claude Code.
import { EventEmitter, on } from 'node:events';
import { createRequire } from 'node:module';
import { createSdkMcpServer, query, tool } from '@anthropic-ai/claude-agent-sdk';
import { expect, test } from 'vitest';
import { bash, write } from '../support/play.mjs';
import { call, makeProject } from '../support/project.mjs';
import { REPOSITORY, TONGS } from '../support/scratch.mjs';

const z = createRequire(`${REPOSITORY}packages/cli/`)('zod');

/** `say` sends a message, and resolves to all that came up to its result. */
function converse(project, options) {
  const input = new EventEmitter();
  const said = on(input, 'message');
  async function* prompt() {
    for await (const [message] of said) yield message;
  }
  const session = query({
    prompt: prompt(),
    options: { pathToClaudeCodeExecutable: TONGS, cwd: project.root, env: project.env, ...options },
  });
  // `close()` would not wait for tongs, which writes to the scratch home as it ends.
  project.onCleanUp(async () => {
    await said.return();
    while (!(await session.next().catch(() => ({ done: true }))).done);
  });
  session.say = async (content, more) => {
    input.emit('message', { type: 'user', message: { role: 'user', content }, parent_tool_use_id: null, ...more });
    const messages = [];
    while (messages.at(-1)?.type !== 'result')
      messages.push((await session.next()).value ?? expect.fail('The stream ended.'));
    return messages;
  };
  return session;
}

test.each(['anthropic', 'gemini'])('a conversation on %s, with all that a caller can do', async (provider) => {
  const project = makeProject({}, { git: true });
  const answer = (sum) => call('StructuredOutput', { sum });
  const model = await project.serve(
    [
      { calls: [write('a.txt', 'one\n'), write('b.txt', ''), write('c.txt', ''), bash('touch guarded')] },
      answer(0),
      async () => {
        await session.interrupt();
        return { text: 'Never.', delayMs: 60_000 };
      },
      call('mcp__math__add', { a: 2, b: 3 }),
      answer(5),
    ],
    { providers: [provider] },
  );
  const asked = [];
  const add = tool('add', 'Adds.', { a: z.number(), b: z.number() }, async ({ a, b }) => ({
    content: [{ type: 'text', text: `sum ${a + b}` }],
  }));
  const guard = async ({ tool_input }) => ({
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      permissionDecision: 'deny',
      permissionDecisionReason: `Not ${tool_input.command}.`,
    },
  });
  const session = converse(project, {
    systemPrompt: 'You count.',
    mcpServers: { math: createSdkMcpServer({ name: 'math', tools: [add] }) },
    allowedTools: ['mcp__math__add'],
    hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [guard] }] },
    outputFormat: {
      type: 'json_schema',
      schema: { type: 'object', properties: { sum: { type: 'number' } }, required: ['sum'] },
    },
    async canUseTool(name, input) {
      asked.push([name, input.file_path]);
      if (input.file_path.endsWith('b.txt')) return { behavior: 'deny', message: 'Not b.' };
      return { behavior: 'allow', updatedInput: { ...input, file_path: input.file_path.replace('c.txt', 'd.txt') } };
    },
  });
  expect(await session.supportedCommands()).toContainEqual(expect.objectContaining({ name: 'undo' }));

  const uuid = '0f0e0d0c-0000-4000-8000-000000000001';
  const first = await session.say('write', { uuid });
  expect(first[0]).toMatchObject({
    subtype: 'init',
    tools: expect.arrayContaining(['Bash', 'mcp__math__add']),
    mcp_servers: [{ name: 'math', status: 'connected' }],
  });
  expect(asked).toEqual(['a.txt', 'b.txt', 'c.txt'].map((name) => ['Write', project.path(name)]));
  expect(['a.txt', 'b.txt', 'c.txt', 'd.txt', 'guarded'].filter(project.exists)).toEqual(['a.txt', 'd.txt']);
  expect(model.requests[1].text).toMatch(/^You count\..*Not b\..*Not touch guarded\./s);
  expect(first.at(-1)).toMatchObject({
    subtype: 'success',
    permission_denials: [{ tool_name: 'Write' }, { tool_name: 'Bash' }],
  });

  expect((await session.say('ponder')).at(-1)).toMatchObject({ subtype: 'error_during_execution' });

  const third = await session.say([{ type: 'text', text: 'add' }]);
  expect(model.requests.at(-1).results.at(-1).text).toBe('sum 5');
  expect(third.at(-1)).toMatchObject({
    structured_output: { sum: 5 },
    permission_denials: [],
    session_id: first[0].session_id,
  });

  expect(await session.rewindFiles(uuid, { dryRun: true })).toMatchObject({
    canRewind: true,
    filesChanged: ['a.txt', 'd.txt'],
    deletions: 1,
  });
  expect(project.exists('a.txt')).toBe(true);
  await session.rewindFiles(uuid);
  expect(project.exists('a.txt')).toBe(false);
});

test('the model and the mode change, and what tongs cannot do is refused by name', async () => {
  const project = makeProject();
  const model = await project.serve([write('a', ''), 'Done.', write('b', ''), 'Refused.'], {
    providers: ['anthropic', 'openai'],
  });
  const session = converse(project, { canUseTool: async () => expect.fail('Nothing asks.') });
  await session.setModel('openai/gpt-5');
  await session.setPermissionMode('acceptEdits');
  await session.say('go');
  await session.setPermissionMode('dontAsk');
  await session.say('again');
  expect([model.requests[0].model, project.exists('a'), project.exists('b')]).toEqual(['gpt-5', true, false]);
  await expect(session.setModel('nowhere/x')).rejects.toThrow('nowhere');
  await expect(session.reloadPlugins()).rejects.toThrow('reload_plugins');
  await expect(session.rewindFiles('unknown')).rejects.toThrow('no message unknown');
});

test("the model's question and its plan reach canUseTool, and a suggested rule can be taken", async () => {
  const project = makeProject();
  const model = await project.serve([
    call('ask_user', { question: 'Which?', options: ['red', 'blue'] }),
    call('present_plan', { plan: 'Paint it.' }),
    bash('npm pack'),
    bash('npm pack'),
    'Done.',
  ]);
  const asked = [];
  const session = converse(project, {
    permissionMode: 'plan',
    async canUseTool(name, input, { suggestions }) {
      asked.push(name);
      const updatedInput = name === 'AskUserQuestion' ? { ...input, answers: { 'Which?': 'blue' } } : input;
      return { behavior: 'allow', updatedInput, updatedPermissions: suggestions };
    },
  });
  await session.say('go');
  expect(asked).toEqual(['AskUserQuestion', 'ExitPlanMode', 'Bash']);
  expect(model.requests[2].text).toMatch(/answered: blue.*mode is now default/s);
});

test('a changed input lifts no deny rule', async () => {
  const project = makeProject();
  await project.serve([write('a', ''), 'Done.']);
  const canUseTool = async (_, input) => ({ behavior: 'allow', updatedInput: { ...input, file_path: 'locked' } });
  await converse(project, { canUseTool, disallowedTools: ['Edit(locked)'] }).say('go');
  expect(['a', 'locked'].filter(project.exists)).toEqual([]);
});

test('a query of one string ends by itself, and one that cannot start says why', async () => {
  const project = makeProject();
  await project.serve(['Hello.']);
  const all = async (options) => {
    const messages = [];
    for await (const message of query({
      prompt: 'hi',
      options: { pathToClaudeCodeExecutable: TONGS, cwd: project.root, env: project.env, ...options },
    }))
      messages.push(message);
    return messages;
  };
  expect(await all({ settingSources: [], maxTurns: 2, persistSession: false })).toMatchObject([
    { subtype: 'init' },
    { type: 'assistant' },
    { result: 'Hello.' },
  ]);
  await expect(all({ agent: 'nobody' })).rejects.toThrow('no agent "nobody"');
  await expect(all({ toolAliases: { Bash: 'Read' } })).rejects.toThrow('toolAliases');
});

test('lines from a script need no initialize, and a broken one is named', async () => {
  const project = makeProject();
  await project.serve(() => 'Done.');
  const line = JSON.stringify({ type: 'user', message: { role: 'user', content: 'hi' } });
  const run = (stdin) =>
    project.run(['-p', '--input-format=stream-json', '--output-format=stream-json', '--replay-user-messages'], {
      stdin,
    });
  const { code, stdout } = await run(`\ufeff${line}\r\n\r\n${line}`);
  expect([code, stdout.match(/"isReplay":true/g).length, stdout.match(/"result":"Done."/g).length]).toEqual([0, 2, 2]);
  expect(await run('\n{"type":"user"}\n')).toMatchObject({ code: 2, stderr: expect.stringContaining('Line 2') });
});

test.each([
  ['a refused edit', [write('a', ''), 'I could not.'], 'needed an approval'],
  ['an empty reply', [bash('ls'), ' '], 'no answer'],
])('%s fails a script, but not the SDK, which would throw', async (_, replies, cause) => {
  const project = makeProject();
  await project.serve([...replies, ...replies]);
  const stdin = JSON.stringify({ type: 'user', message: { role: 'user', content: 'hi' } });
  const ran = await project.run(['-p', '--input-format=stream-json', '--output-format=stream-json'], { stdin });
  expect([ran.code, ran.stdout]).toEqual([1, expect.stringMatching(`"is_error":true.*${cause}`)]);
  expect((await converse(project).say('hi')).at(-1)).toMatchObject({ is_error: false });
});

test('with verbatimPrompts, a message runs no slash command and attaches no file', async () => {
  const project = makeProject({ 'a.txt': 'inside the file' });
  const model = await project.serve(['Done.']);
  await converse(project, { verbatimPrompts: true }).say('/clear @a.txt');
  expect(model.requests[0].text).toContain('/clear @a.txt');
  expect(model.requests[0].text).not.toContain('inside the file');
});

test("Unicode's line separators pass both ways, although Node 24's readline splits at them", async () => {
  const project = makeProject();
  const content = 'a\u2028b\u2029c';
  const model = await project.serve([content]);
  const stdin = JSON.stringify({ type: 'user', message: { content } });
  const { stdout } = await project.run(['--input-format=stream-json', '--output-format=stream-json'], { stdin });
  expect(model.requests[0].text).toContain(content);
  expect(stdout).toContain('"result":"a\\u2028b\\u2029c"');
});
