import { expect, test } from 'vitest';
import { lacksSandbox } from '../support/machine.mjs';
import { bash, read, write } from '../support/play.mjs';
import { BYPASS, call, makeProject } from '../support/project.mjs';
import { TONGS } from '../support/scratch.mjs';

const JSON_OUT = ['--output-format', 'json'];
const linesOf = ({ stdout }) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const toolsOf = (request) => request.tools.map(({ name }) => name);
const touch = (name) => ({ hooks: [{ command: `touch ${name}` }] });
const rules = (request) => request.results.map(({ text }) => /denied/.test(text));

test.each([
  [['-p', 'tidy up', '--disallowed-tools', 'Edit', 'Bash(rm *)']],
  [['-p', '--disallowedTools', 'Edit', 'Bash(rm *)', 'tidy up']],
  [['-p', '--disallowedTools=Edit', 'bash(rm *)', '--', 'tidy', 'up']],
  [['-p', '--disallowed-tools', 'Edit Bash(rm *)', 'tidy', 'up']],
])('rules may be several words: %j', async (args) => {
  const project = makeProject({ a: '' });
  const model = await project.serve([{ calls: [bash('rm a'), bash('echo b')] }, 'Done.']);
  expect(await project.run(['--dangerously-skip-permissions', ...args])).toMatchObject({ code: 0 });
  expect(model.requests[0].messages.at(-1).text).toContain('\ntidy up\n');
  expect(rules(model.requests[1])).toEqual([true, false]);
});

test.each([
  [['--allowedTools', 'Bash', 'Edit', 'the', 'file'], 'Put -- before the prompt'],
  [['--betas', 'x'], "unknown option '--betas'"],
  [['--thinking=disabled'], '--thinking'],
  [['--permission-prompt-tool', 'mcp__a__b'], '--permission-prompt-tool'],
  [['--session-id', '7'], 'Give a UUID'],
  [['--setting-sources', 'team'], 'user, project, local'],
  [['--settings', '{"a":'], '--settings cannot be used'],
  [['--system-prompt-file', 'absent.md'], 'absent.md'],
  [['--agents', '{"a":{"prompt":"x","memory":"user"}}'], 'memory'],
  [['--json-schema', '{"type":"thing"}'], '--json-schema cannot be used'],
  [['--include-partial-messages'], 'needs --output-format stream-json'],
])('%j is refused by name', async (args, cause) => {
  const project = makeProject();
  const model = await project.serve([]);
  expect(
    await project.run(['-p', ...args, '--', 'go'].filter((word) => args[0] !== '--allowedTools' || word !== '--')),
  ).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  expect(model.count).toBe(0);
});

test('--tools limits sub-agents too, and "" leaves none', async () => {
  const project = makeProject();
  const model = await project.serve([
    call('agent', { prompt: 'look', description: 'look' }),
    bash('touch a'),
    'No shell.',
    'Done.',
    'Hi.',
  ]);
  await project.run(['-p', 'go', '--tools', 'Read', 'Agent', '--disallowedTools', 'Edit', ...BYPASS]);
  expect(toolsOf(model.requests[0]).sort()).toEqual(['agent', 'read']);
  expect(model.requests[2].results[0].text).toContain('Unknown tool');
  expect(project.exists('a')).toBe(false);
  await project.run(['-p', '--tools', '', 'go']);
  expect(toolsOf(model.requests[4])).toEqual([]);
});

test("--system-prompt replaces tongs's own words, and keeps the instructions", async () => {
  const project = makeProject({
    'AGENTS.md': 'Use tabs.',
    'role.md': '\ufeffYou are a {{poet}}.\r\n',
    'more.md': 'Rhyme.',
  });
  const model = await project.serve(['Ode.']);
  await project.run([
    '-p',
    'go',
    '--system-prompt-file',
    'role.md',
    '--append-system-prompt-file',
    'more.md',
    '--effort',
    'low',
  ]);
  const [{ system, body }] = model.requests;
  expect(system).toMatch(/^You are a \{\{poet\}\}\.\n.*Use tabs\..*Rhyme\.$/s);
  expect(system).not.toMatch(/You are tongs|Look before you edit/);
  expect(body.output_config).toMatchObject({ effort: 'low' });
});

test('a conversation takes an id and a name, and is resumed by either', async () => {
  const project = makeProject();
  const model = await project.serve(() => 'Done.');
  const id = '5b1e3f60-6c1b-4c55-9d0e-0123456789ab';
  expect(
    linesOf(await project.run(['-p', 'first', '--session-id', id, '--name', 'nightly', ...JSON_OUT])),
  ).toMatchObject([{ session_id: id }]);
  expect(await project.run(['-p', 'again', '--session-id', id])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('exists'),
  });
  expect(linesOf(await project.run(['-p', 'second', '-r', 'nightly', ...JSON_OUT]))).toMatchObject([
    { session_id: id },
  ]);
  expect(model.requests[1].text).toContain('first');
});

test('--no-session-persistence leaves nothing, in a new conversation or a resumed one', async () => {
  const project = makeProject();
  const model = await project.serve(['Noted.', write('a', ''), 'Done.', 'Done.']);
  await project.run(['-p', 'kept words']);
  expect(await project.run(['-c', '-p', 'fleeting words', '--no-session-persistence', ...BYPASS])).toMatchObject({
    code: 0,
  });
  expect(model.requests[1].text).toContain('kept words');
  expect(project.read('~/.tongs/tongs.db', 'latin1')).not.toContain('fleeting');
  await project.run(['-c', '-p', 'more']);
  expect(model.requests[3].text).not.toContain('fleeting');
  expect(JSON.parse((await project.run(['sessions', '--json'])).stdout)).toHaveLength(1);
});

test.each([
  [[], ['user', 'project', 'local', 'flag'], ['Mine.', 'Ours.']],
  [['--setting-sources', 'project'], ['project', 'flag'], ['Ours.']],
  [['--setting-sources', 'user,local'], ['user', 'local', 'flag'], ['Mine.']],
  [['--setting-sources', ''], ['flag'], []],
  [['--bare'], ['flag'], []],
])('%j chooses whose hooks and instructions load', async (flags, hooks, instructions) => {
  const settings = (name) => ({ hooks: { SessionStart: [touch(name)] } });
  const project = makeProject({
    '~/.claude/settings.json': settings('user'),
    '.claude/settings.json': settings('project'),
    '.claude/settings.local.json': settings('local'),
    '~/.claude/CLAUDE.md': 'Mine.',
    'CLAUDE.md': 'Ours.',
  });
  const model = await project.serve(['Done.']);
  await project.run(['-p', 'go', '--trust', '--settings', JSON.stringify(settings('flag')), ...flags]);
  expect(['user', 'project', 'local', 'flag'].filter(project.exists)).toEqual(hooks);
  expect(['Mine.', 'Ours.'].filter((text) => model.requests[0].system.includes(text))).toEqual(instructions);
});

test('a deny rule in --settings holds, and --strict-mcp-config starts only the given servers', async () => {
  const server = { command: 'sh', args: ['-c', 'cat >/dev/null'] };
  const project = makeProject({
    'a.txt': 'x',
    'extra.json': { permissions: { deny: ['Read(a.txt)'] } },
    '~/.tongs/settings.json': { mcpServers: { mine: server } },
  });
  const model = await project.serve([read('a.txt'), 'Done.']);
  const flags = ['--settings', 'extra.json', '--strict-mcp-config', '--mcp-config', JSON.stringify({ given: server })];
  await project.run(['-p', 'go', ...flags]);
  expect(rules(model.requests[1])).toEqual([true]);
  const offered = JSON.stringify(model.requests[0].tools);
  expect([offered.includes('mcp__given'), offered.includes('mcp__mine')]).toEqual([true, false]);
});

test('--agents defines the agent that --agent names', async () => {
  const project = makeProject();
  const model = await project.serve(['Fine.']);
  await project.run([
    '-p',
    'go',
    '--agents',
    '{"critic":{"description":"d","prompt":"Be harsh.","tools":["Grep"]}}',
    '--agent',
    'critic',
  ]);
  expect(model.requests[0].system).toContain('Be harsh.');
  expect(toolsOf(model.requests[0])).not.toContain('bash');
});

const SCHEMA = {
  type: 'object',
  properties: { count: { type: 'integer', multipleOf: 2 } },
  required: ['count'],
  additionalProperties: false,
};
const answer = (input) => call('StructuredOutput', input);

test.each(['anthropic', 'openai', 'gemini', 'compatible', 'ollama'])(
  '--json-schema gives a validated result on %s',
  async (provider) => {
    const project = makeProject();
    const model = await project.serve(['Four.', answer({ count: 3 }), answer({ count: 4 })], { providers: [provider] });
    const result = await project.run(['-p', 'count', '--json-schema', JSON.stringify(SCHEMA), ...JSON_OUT]);
    expect(linesOf(result)).toMatchObject([{ subtype: 'success', structured_output: { count: 4 } }]);
    expect(model.requests[2].results[0].text).toContain('multiple of 2');
  },
);

test('--json-schema checks a format that it knows, and lets another pass', async () => {
  const project = makeProject();
  const answer = (day) => JSON.stringify({ day, colour: 'red' });
  const model = await project.serve([answer('2027-02-30'), answer('2027-02-28')]);
  const schema = { type: 'object', properties: { day: { format: 'date' }, colour: { format: 'colour' } } };
  const { stdout, stderr } = await project.run(['-p', 'when', '--json-schema', JSON.stringify(schema)]);
  expect([JSON.parse(stdout).day, stderr, model.count]).toEqual(['2027-02-28', '', 2]);
});

test('--json-schema takes a list and JSON written as text, and gives up after five tries', async () => {
  const project = makeProject();
  await project.serve([answer({ value: [1] }), '```json\n[2]\n```', ...Array(5).fill('Prose.')]);
  const run = (...more) => project.run(['-p', 'list', '--json-schema', '{"type":"array"}', ...more]);
  expect([(await run()).stdout, (await run()).stdout]).toEqual(['[1]\n', '[2]\n']);
  const failed = await run(...JSON_OUT);
  expect([failed.code, linesOf(failed)[0].subtype]).toEqual([1, 'error_max_structured_output_retries']);
});

test.each([
  [{ enum: ['yes', 'no'] }, { value: 'yes' }, '"yes"'],
  [{ $ref: '#/$defs/list', $defs: { list: { type: 'array' } } }, { value: [1] }, '[1]'],
  [{ anyOf: [{ type: 'object', required: ['a'] }, { type: 'null' }] }, { a: 1 }, '{"a":1}'],
  [{ properties: { id: { type: 'string', pattern: '^[a-z\\_]+$' } } }, { id: 'a_b' }, '{"id":"a_b"}'],
])('--json-schema takes %j', async (schema, input, printed) => {
  const project = makeProject();
  await project.serve([answer(input)]);
  expect((await project.run(['-p', 'go', '--json-schema', JSON.stringify(schema)])).stdout).toBe(`${printed}\n`);
});

test("disableAllHooks in Claude Code's file spares tongs's own hooks, and in --settings none", async () => {
  const touching = (name) => ({ hooks: { SessionStart: [{ hooks: [{ command: `touch ${name}` }] }] } });
  const project = makeProject({
    '~/.claude/settings.json': { ...touching('claude'), disableAllHooks: true },
    '~/.tongs/settings.json': touching('own'),
  });
  await project.serve(() => 'Done.');
  const made = async (...args) =>
    (await project.run(['-p', 'go', ...args])).stderr + ['claude', 'own'].filter(project.exists);
  expect([await made('--settings', '{"disableAllHooks":true}'), await made()]).toEqual(['', 'own']);
});

test.skipIf(lacksSandbox())("the Agent SDK's option sandbox keeps commands in, also in bypassPermissions", async () => {
  const project = makeProject();
  await project.serve([bash(`touch inside ${project.base}/outside`), 'Done.']);
  await project.run(['-p', 'go', ...BYPASS, '--settings', '{"sandbox":{"enabled":true,"failIfUnavailable":true}}']);
  expect(['inside', '../outside'].filter(project.exists)).toEqual(['inside']);
});

test("--include-partial-messages streams a reply in the events of Anthropic's API", async () => {
  const project = makeProject({ a: 'x' });
  await project.serve([{ text: 'Let me look.', calls: [read('a')], chunk: 4, chunkMs: 20 }, 'Done.'], {
    providers: ['gemini'],
  });
  const lines = linesOf(
    await project.run(['-p', 'go', '--output-format', 'stream-json', '--verbose', '--include-partial-messages']),
  );
  const events = lines
    .slice(
      1,
      lines.findIndex(({ type }) => type === 'assistant'),
    )
    .map(({ event }) => event);
  const block = 'content_block_start( content_block_delta)+ content_block_stop';
  expect(events.map(({ type }) => type).join(' ')).toMatch(
    new RegExp(`^message_start ${block} ${block} message_delta message_stop$`),
  );
  expect(events.map(({ delta }) => delta?.text ?? '').join('')).toBe('Let me look.');
  expect(events.findLast(({ content_block }) => content_block)).toMatchObject({
    index: 1,
    content_block: { name: 'Read' },
  });
});

test.each([
  ['the last edit was refused', [write('a', ''), 'I could not.'], 1, 'I could not.\n'],
  ['a later edit was made', [write('a', ''), write('ok/a', ''), 'Made.'], 0, 'Made.\n'],
  ['only a command was refused', [bash('npm publish'), 'Not published.'], 0, 'Not published.\n'],
  ['the reply is empty', [read('x'), ' '], 1],
])('the exit code when %s', async (_, script, code, stdout) => {
  const project = makeProject();
  await project.serve((request) => script[request.index] ?? ' ');
  expect(await project.run(['-p', 'go', '--allowedTools', 'Edit(ok/**)'])).toMatchObject({
    code,
    ...(stdout && { stdout }),
  });
});

test('a slow command in a pipeline is waited for', async () => {
  const project = makeProject();
  const model = await project.serve(['Done.']);
  const line = '(until [ -e go ]; do sleep 0.1; done; echo late failure) | "$0" "$1" -p explain';
  const child = project.spawn('sh', ['-c', line, process.execPath, TONGS]);
  await expect.poll(() => child.output.stderr, { timeout: 30_000 }).toContain('waiting for the command');
  project.write('go', '');
  expect(await child.finished).toMatchObject({ code: 0 });
  expect(model.requests[0].text).toContain('late failure');
});

test('input that the parent sends after the wait fails the run', async () => {
  const project = makeProject();
  await project.serve([() => new Promise((resolve) => child.stdin.write('late', () => resolve('Done.')))]);
  const child = project.start(['-p', 'explain'], { stdin: true });
  expect(await child.finished).toMatchObject({
    code: 1,
    stdout: 'Done.\n',
    stderr: expect.stringContaining('has not seen it'),
  });
});
