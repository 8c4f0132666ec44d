import { expect, test } from 'vitest';
import { BYPASS, call, makeProject } from '../support/project.mjs';

const lines = (stdout) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test('a prompt gets its answer, and -c goes on with the same prefix', async () => {
  const project = makeProject();
  const model = await project.serve(['First answer.', 'Second answer.']);
  expect(await project.run(['-p', 'one'])).toMatchObject({ code: 0, stdout: 'First answer.\n', stderr: '' });
  expect(await project.run(['-c', '-p', 'two'])).toMatchObject({ code: 0, stdout: 'Second answer.\n' });
  const [first, second] = model.requests;
  expect(first.text).toContain('Nobody can answer');
  expect([second.system, second.tools, second.messages.slice(0, first.messages.length)]).toEqual([
    first.system,
    first.tools,
    first.messages,
  ]);
  expect(second.messages.slice(first.messages.length)).toMatchObject([
    { text: 'First answer.' },
    { text: expect.stringContaining('two') },
  ]);
});

test('an unknown tool and malformed arguments go back to the model, and the run goes on', async () => {
  const project = makeProject();
  const calls = [
    call('teleport'),
    call('read', { path: 7 }),
    call('read', '{"file_path": nope}'),
    call('tool_call', {}),
  ];
  const model = await project.serve([{ calls }, 'Sorry.']);
  expect(await project.run(['-p', 'go'])).toMatchObject({ code: 0, stdout: 'Sorry.\n' });
  const errors = [
    /Unknown tool "teleport".*read/,
    /Invalid arguments for read.*file_path/,
    /Invalid arguments/,
    /"name"/,
  ];
  expect(model.requests[1].results).toMatchObject(
    errors.map((error) => ({ isError: true, text: expect.stringMatching(error) })),
  );
});

test('piped input is appended, and a silent pipe is given up with a notice', async () => {
  const project = makeProject();
  const model = await project.serve(() => 'Ok.');
  await project.run(['-p', 'review this'], { stdin: 'the diff' });
  await project.run(['-p'], { stdin: 'only piped' });
  expect(model.requests.map(({ text }) => text)).toEqual([
    expect.stringContaining('review this\n\nthe diff'),
    expect.stringContaining('only piped'),
  ]);
  expect(await project.run(['-p', 'alone'], { stdin: true })).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('stdin'),
  });
});

test('a call that needs approval is denied, and stderr names a flag that does allow it', async () => {
  const project = makeProject();
  const model = await project.serve(({ results }) =>
    results.length ? 'Done.' : call('bash', { command: 'mkdir made' }),
  );
  const { code, stdout, stderr } = await project.run(['-p', 'go', '--output-format', 'json']);
  expect([code, project.exists('made'), model.requests[1].results[0].isError]).toEqual([0, false, true]);
  expect(JSON.parse(stdout).permission_denials).toMatchObject([
    { tool_name: 'Bash', tool_input: { command: 'mkdir made' } },
  ]);

  await project.run(['-p', 'go', '--allowedTools', stderr.match(/--allowedTools '(.+)'/)[1]]);
  expect(project.exists('made')).toBe(true);
});

test("stream-json has Claude Code's shapes", async () => {
  const project = makeProject({ 'a.txt': 'content' });
  const usage = { input: 100, output: 10, cacheRead: 5 };
  await project.serve([
    { text: 'Looking.', calls: [call('read', { file_path: 'a.txt' })], usage },
    { text: 'Done.', usage },
  ]);
  const { stdout } = await project.run([
    '-p',
    'go',
    '--output-format',
    'stream-json',
    '--model',
    'anthropic/claude-sonnet-5-6',
  ]);
  const events = lines(stdout);
  expect(events).toMatchObject([
    {
      type: 'system',
      subtype: 'init',
      cwd: project.root,
      permissionMode: 'default',
      tools: expect.arrayContaining(['read']),
      mcp_servers: [],
    },
    {
      type: 'assistant',
      parent_tool_use_id: null,
      message: { content: [{ text: 'Looking.' }, { type: 'tool_use', name: 'read' }] },
    },
    { type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: events[1].message.content[1].id }] } },
    { type: 'assistant', message: { stop_reason: 'end_turn' } },
    {
      type: 'result',
      subtype: 'success',
      is_error: false,
      result: 'Done.',
      num_turns: 2,
      usage: { input_tokens: 200, cache_read_input_tokens: 10 },
    },
  ]);
  expect(events.at(-1).total_cost_usd).toBeCloseTo(0.0006, 5);
  expect(new Set(events.map((event) => event.session_id)).size).toBe(1);
});

test('--max-turns ends the run with exit 1', async () => {
  const project = makeProject({ 'a.txt': 'content' });
  const model = await project.serve(() => call('read', { file_path: 'a.txt' }));
  const { code, stdout } = await project.run(['-p', 'go', '--max-turns', '2', '--output-format', 'json']);
  expect([code, model.count]).toEqual([1, 2]);
  expect(JSON.parse(stdout)).toMatchObject({
    subtype: 'error_max_turns',
    is_error: true,
    errors: [expect.any(String)],
  });
});

test('escape sequences from the model do not reach the terminal', async () => {
  const project = makeProject();
  await project.serve(['a\x1b[2Jb\x1b]0;title\x07c']);
  expect((await project.run(['-p', 'go'])).stdout).toBe('abc\n');
});

test("a prompt that starts with a subcommand's name is a prompt after -p or --", async () => {
  const project = makeProject();
  const model = await project.serve(() => 'Ok.');
  await project.run(['-p', 'sessions']);
  await project.run(['-p', '--', '--version', 'please']);
  expect(model.requests.map(({ messages }) => messages.at(-1).text)).toEqual([
    expect.stringContaining('sessions'),
    expect.stringContaining('--version please'),
  ]);
});

test('SIGTERM ends the command and the run, which can be resumed', async () => {
  const project = makeProject();
  const model = await project.serve([call('bash', { command: 'touch begun; sleep 60' }), 'Back.']);
  const child = project.start(['-p', 'go', ...BYPASS]);
  await expect.poll(() => project.exists('begun')).toBe(true);
  child.kill('SIGTERM');
  expect(await child.finished).toMatchObject({ code: 143 });
  expect(await project.run(['-c', '-p', 'again'])).toMatchObject({ code: 0 });
  expect(model.rejections).toEqual([]);
});

test.each([
  ['an unknown flag', ['-p', 'hi', '--modle', 'x'], {}, 2, /unknown option '--modle'.*--model/s],
  ['a bad number', ['-p', 'hi', '--max-turns', 'ten'], {}, 2, /--max-turns.*whole number/],
  ['an unknown provider', ['-p', 'hi', '--model', 'opnai/x'], {}, 2, /Unknown provider "opnai".*openai/],
  ['an unknown fallback', ['-p', 'hi', '--fallback-model', 'nothing'], {}, 2, /Unknown model "nothing"/],
  ['a missing file of servers', ['-p', 'hi', '--mcp-config', 'none.json'], {}, 2, /none\.json, which is missing/],
  ['no prompt', ['-p'], {}, 2, /needs a prompt/],
  ['no terminal', ['hi'], {}, 2, /needs a terminal.*tongs -p/],
  ['nothing to continue', ['-c', '-p', 'hi'], {}, 1, /no conversation in/],
  ['an unknown id', ['-r', 'nope', '-p', 'hi'], {}, 1, /no conversation "nope".*tongs sessions/],
  ['an unknown command', ['-p', '/nope'], {}, 1, /Unknown command \/nope/],
  [
    'broken JSON in the settings',
    ['-p', 'hi'],
    { '~/.tongs/settings.json': '{"model": ' },
    1,
    /settings\.json is not valid JSON.*Fix/,
  ],
  [
    'a wrong type in the settings',
    ['-p', 'hi'],
    { '.tongs/settings.json': { permissions: { deny: 'x' } } },
    1,
    /permissions\.deny/,
  ],
])('%s gives a short message and no stack trace', async (_, args, files, code, message) => {
  const project = makeProject(files);
  await project.serve([]);
  const result = await project.run(args);
  expect(result).toMatchObject({ code, stdout: '', stderr: expect.stringMatching(message) });
  expect(result.stderr).not.toMatch(/\n\s+at /);
});

test('a model that refuses to answer fails the run', async () => {
  const project = makeProject();
  await project.serve([{ stop: 'refusal' }]);
  expect(await project.run(['-p', 'hi'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('refused to answer'),
  });
});
