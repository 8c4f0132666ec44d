// Calls that a model makes on first instinct, and that must not cost it a turn.
import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixture, tool } from '../mcp/servers.mjs';
import { bash, edit, read, scriptedAgent, write } from '../support/play.mjs';
import { call, makeProject, sdk } from '../support/project.mjs';

const textsOf = async (agent, ...steps) => (await agent.play(...steps)).map(({ text }) => text);

test("grep takes Claude Code's type, -A and -B", async () => {
  const agent = await scriptedAgent(makeProject({ 'a.py': 'one\ntwo\nthree\n', 'b.tsx': 'two\n', 'c.mjs': 'two\n' }));
  const inputs = [
    { type: 'python', '-A': 1 },
    { type: 'py', '-C': 1, '-A': 0 },
    { type: 'tsx' },
    { type: 'JavaScript' },
  ];
  expect(await textsOf(agent, ...inputs.map((input) => call('grep', { pattern: 'two', ...input })))).toEqual([
    'a.py:2:two\na.py-3-three',
    'a.py-1-one\na.py:2:two',
    'b.tsx:1:two',
    'c.mjs:1:two',
  ]);
});

test('a name is found by its one look-alike, and judged as that', async () => {
  const project = makeProject({
    'Cafe\u0301/at 9\u202FAM.txt': 'old',
    'a\u00A0b': '',
    'a\u202Fb': '',
    'no\u202Fentry': 'hidden words',
    '~/.tongs/settings.json': { permissions: { deny: ['Read(no\u202Fentry)'] } },
  });
  const asked = 'Caf\u00E9/at 9 AM.txt';
  expect(
    await textsOf(await scriptedAgent(project), edit(asked, 'old', 'new'), read(asked), read('a b'), read('no entry')),
  ).toEqual([
    'Edited Cafe\u0301/at 9\u202FAM.txt.',
    '1\tnew',
    expect.stringContaining('does not exist'),
    expect.stringContaining('Permission denied'),
  ]);
});

test('a search names the linked folder that it passed over, and searches it on request', async () => {
  const project = makeProject({ '~/shared/a.js': 'needle\n', 'src/lib/b.js': '' });
  symlinkSync(project.path('~/shared'), project.path('src/lib/shared'));
  const calls = [
    call('grep', { pattern: 'needle' }),
    call('glob', { pattern: 'a.js', path: 'src' }),
    call('grep', { pattern: 'needle', path: 'src/lib/shared' }),
  ];
  const named = expect.stringMatching(/Linked folders .*: src\/lib\/shared\]$/);
  expect(await textsOf(await scriptedAgent(project), ...calls)).toEqual([named, named, 'src/lib/shared/a.js:1:needle']);
});

test('a file that a command showed whole can be rewritten, until it changes', async () => {
  const project = makeProject({ a: 'one\r\ntwo\r\n', b: 'one\ntwo\n', c: 'three\nfour\n', d: 'five\nsix\n' });
  const results = await (await scriptedAgent(project)).play(
    bash('cat a d'),
    bash('cat -n b'),
    bash('head -1 c'),
    () => project.write('d', 'five\n'),
    ...['a', 'b', 'c', 'd'].map((name) => write(name, 'new\n')),
  );
  expect(results.slice(3).map(({ isError }) => Boolean(isError))).toEqual([false, false, true, true]);
});

test('an edit that misses after a formatter split its line is shown that line', async () => {
  const split = 'const total = sumOf(\n  invoice.lines,\n  "net",\n);\n';
  const project = makeProject({
    'a.js': `const total = sumOf(invoice.items, 'gross');\n${'x();\n'.repeat(270)}${split}`,
  });
  const [text] = await textsOf(
    await scriptedAgent(project),
    edit('a.js', "const total = sumOf(invoice.lines, 'net');", ''),
  );
  expect(text).toMatch(/closest lines:\n271\tx\(\);\n272\tconst total = sumOf\(\n.*275\t\);$/s);
});

test('an MCP tool that declares an outputSchema may answer in text', async () => {
  const project = makeProject();
  const outputSchema = { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] };
  const mcpServers = { s: fixture(project, 's', { tools: [tool('a', { outputSchema })] }) };
  expect(await textsOf(await scriptedAgent(project, { mcpServers }), call('mcp__s__a'))).toEqual(['s ran a {}']);
});

test("the skill tool says that a project's skills need trust", async () => {
  const project = makeProject({ '.claude/skills/deploy/SKILL.md': '---\ndescription: Deploys\n---\nGo.' });
  const [text] = await textsOf(await scriptedAgent(project), call('skill', { name: 'deploy' }));
  expect(text).toContain('1 skill that cannot be used until the user trusts it');
});

test("Codex's names for tools work, under the rules of the real tool", async () => {
  const project = makeProject({ a: 'one', '~/.tongs/settings.json': { permissions: { deny: ['Bash(touch *)'] } } });
  const calls = [
    call('shell', { command: ['bash', '-lc', 'echo hi'] }),
    call('exec_command', { cmd: 'cat a', yield_time_ms: 100 }),
    call('shell_command', { command: 'touch b' }),
    call('update_plan', { explanation: 'Why.', plan: [{ step: 'Look', status: 'completed' }] }),
    call('read_file', { file_path: 'a' }),
    call('grep_files', { pattern: 'one', include: 'a', limit: 5 }),
  ];
  expect((await textsOf(await scriptedAgent(project), ...calls)).join('|')).toMatch(
    /^hi\s*\|one\s*\|Permission denied.*\|0 of 1 open.\|1\tone\|a:1:one$/s,
  );
});

test('a tool of your own that has such a name keeps it', async () => {
  const project = makeProject();
  const model = await project.serve([call('shell'), 'Done.']);
  const prepare = () => ({ title: 'Shell', access: [], run: async () => ({ text: 'A conch.' }) });
  await project.agent({ tools: [{ name: 'shell', description: '', input: sdk().z.object({}), prepare }] }).run('go');
  expect(model.requests[1].results[0].text).toBe('A conch.');
});

test('a patch that is sent as a command is applied, unless the command does more', async () => {
  const project = makeProject({ a: 'one\ntwo\nthree\n' });
  const patch = (word) => `*** Begin Patch\n*** Update File: a\n@@\n-${word}\n+$${word}\n*** End Patch`;
  const piped = (word) => `apply_patch <<'EOF'\n${patch(word)}\nEOF\n`;
  await (await scriptedAgent(project)).play(
    call('shell', { command: ['apply_patch', patch('one')], workdir: project.root }),
    call('exec_command', { cmd: piped('two') }),
    bash(`${piped('three')}touch more`),
    call('shell', { command: ['bash', '-lc', piped('three')], workdir: 'elsewhere' }),
  );
  expect([project.read('a'), project.exists('more')]).toEqual(['$one\n$two\nthree\n', true]);
});

test("Claude Code's calls for tasks and sub-agents work", async () => {
  const results = await (await scriptedAgent(makeProject())).play(
    call('exec_command', { cmd: 'sleep 600', shell: 'bash', run_in_background: true }),
    call('TaskOutput', { task_id: 't1', block: false }),
    call('KillShell', { shell_id: 't1' }),
  );
  expect(results.filter(({ isError }) => isError)).toEqual([]);
  const project = makeProject();
  const task = call('Task', { description: 'Look', prompt: 'Look.', model: 'haiku', run_in_background: true });
  const model = await project.serve([task, 'Seen.', 'Done.']);
  await project.agent().run('go');
  expect(model.requests[2].results[0].text).toBe('Seen.');
});
