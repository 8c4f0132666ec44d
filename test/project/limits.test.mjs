// Input past a limit, and input that is slow for a careless algorithm. A hang fails by the timeout.
import { expect, test } from 'vitest';
import { fixture } from '../mcp/servers.mjs';
import { BYPASS, call, makeProject } from '../support/project.mjs';
import { start } from '../tui/start.mjs';

const SETTINGS = '~/.tongs/settings.json';
const YAML = '~/.tongs/tongs.yaml';
const LAYOUT = '~/.tongs/layouts/l.yaml';
const AGENT = '~/.tongs/agents/a.md';
const TOO_DEEP = 'nested deeper than the limit of 100 levels';

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');
const objects = (depth) => `${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`;
const lists = (depth) => '['.repeat(depth) + ']'.repeat(depth);
const blocks = (depth) => `template: "${'{{#if cwd}}'.repeat(depth)}${'{{/if}}'.repeat(depth)}"`;
const agentWith = (fields) => ({ [AGENT]: `---\ndescription: An agent\n${fields}\n---\nWork.` });

async function run(files, args = [], calls = []) {
  const project = makeProject(files);
  const model = await project.serve([...calls, 'Done.']);
  const result = await project.run(['-p', 'go', ...args]);
  return { ...result, project, model, results: model.requests.at(-1)?.results.map(({ text }) => text) };
}

test.for([
  ['large settings', { [SETTINGS]: ' '.repeat(5e6) }, [], 'limit of 4 MB'],
  ['nested settings', { [SETTINGS]: `{"mcpServers":${objects(50_000)}}` }, [], TOO_DEEP],
  ['a nested --mcp-config', {}, ['--mcp-config', `{"mcpServers":${objects(5000)}}`], TOO_DEEP],
  ['YAML just too deep', { [YAML]: `agents: ${lists(100)}` }, [], TOO_DEEP],
  ['YAML far too deep', { [YAML]: `agents: ${lists(20_000)}` }, [], TOO_DEEP],
  ['YAML that holds itself', { [YAML]: 'agents: &a\n- id: x\n  props: { b: *a }' }, [], TOO_DEEP],
  ['a repeated YAML key', { [YAML]: `${many(40_000, (i) => `k${i}: 1\n`)}k7: 2` }, [], ':40001: invalid YAML'],
  ['nested front matter', agentWith(`layout: ${lists(9000)}`), ['--agent', 'a'], TOO_DEEP],
  ['long front matter', agentWith(`layout: [${'a,'.repeat(30_000)}]`), ['--agent', 'a'], 'limit of 50,000'],
  ['a nested template', { [LAYOUT]: blocks(200) }, ['--layout', 'l'], 'limit of about 100 blocks'],
  ['a template of many tags', { [LAYOUT]: blocks(5000) }, ['--layout', 'l'], 'limit of 20,000 characters'],
])('the refusal of %s says why', async ([, files, args, why]) => {
  const { code, stderr, model } = await run(files, args);
  expect(stderr).toContain(why);
  expect(code).toBeGreaterThan(0);
  expect(model.count).toBe(0);
});

test.for([
  ['90 nested blocks', { [LAYOUT]: blocks(90) }, ['--layout', 'l']],
  ['a list with many blank lines', agentWith(`tools:\n - read${'\n'.repeat(400_000)}  grep`), []],
  ['a secret file with a long word', { '.env': `# ${'a'.repeat(400_000)}` }, []],
])('tongs starts with %s', async ([, files, args]) => {
  expect(await run(files, args)).toMatchObject({ code: 0, stdout: 'Done.\n' });
});

const bash = (command) => call('bash', { command });

test.for([
  ['nested arguments', call('read', `{"file_path":"a","more":${objects(50_000)}}`), TOO_DEEP],
  [
    'long arguments',
    { calls: [call('write', { file_path: 'a', content: 'a'.repeat(8e6) })], usage: { output: 1 } },
    'limit of 8 million',
  ],
  ['a long path', call('read', { file_path: 'a/'.repeat(50_000) }), 'limit of 4,096'],
  ['a long search pattern', call('grep', { pattern: 'a'.repeat(200_000) }), 'limit of 30,000'],
  ['a glob of many stars', call('glob', { pattern: `${'*a'.repeat(12)}b` }), 'limit of 5'],
  ['a nested command', bash(`${'( '.repeat(5000)}ls${' )'.repeat(5000)}`), 'not understood'],
  ['a variable that doubles', bash(`a=x;${'a=$a$a;'.repeat(40)}cat $a`), 'needs approval'],
  ['a long path in a command', bash(`cat ${'a/'.repeat(50_000)}`), 'needs approval'],
  ['many stars in a command', bash(`cat ${'*a'.repeat(12)}b`), 'No such file'],
])('the model is told about %s, and goes on', async ([, asked, why]) => {
  const { code, results } = await run({ ['a'.repeat(100)]: '' }, [], [asked]);
  expect(results[0]).toContain(why);
  expect(code).toBe(0);
});

test('a rule of many wildcards judges a deep path', async () => {
  const reads = ['b', 'c'].map((name) => call('read', { file_path: 'a/'.repeat(60) + name }));
  const { results } = await run({}, ['--disallowedTools', `Read(${'**/a/'.repeat(12)}b)`], reads);
  expect(results).toEqual([expect.stringContaining('deny rule'), expect.stringContaining('does not exist')]);
});

test.for([
  ['lines', `${'a\n'.repeat(300_000)}b\n`, `${' a\n'.repeat(30_000)}b`, 'Edited'],
  ['letters', 'a'.repeat(3e6), 'a'.repeat(50_000), 'occurs 60 times'],
])('a long edit finds its place among repeated %s', async ([, text, old_string, outcome]) => {
  const calls = [
    call('read', { file_path: 'a.txt', limit: 1 }),
    call('edit', { file_path: 'a.txt', old_string, new_string: 'c' }),
  ];
  expect((await run({ 'a.txt': text }, BYPASS, calls)).results[1]).toContain(outcome);
});

test('a very long secret is masked', async () => {
  const secret = many(20_000, (i) => i.toString(36));
  const files = { '.env': `BUNDLE_KEY=${secret}`, 'copy.txt': `<${secret}>` };
  const { results, stderr } = await run(files, [], [bash('cat copy.txt')]);
  expect(stderr).toBe('');
  expect(results[0]).toMatch(/^<(\[masked:BUNDLE_KEY[\w-]*\])+>$/);
});

test('nested JSON from a hook lets no call through', async () => {
  const files = {
    answer: `{"hookSpecificOutput":{"updatedInput":{"file_path":"answer","more":${objects(10_000)}}}}`,
    [SETTINGS]: { hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: 'cat answer' }] }] } },
  };
  const { results } = await run(files, [], [call('read', { file_path: 'answer' })]);
  expect(results[0]).toMatch(new RegExp(`^Permission denied.*${TOO_DEEP}`));
});

test('an MCP tool with a nested schema is offered without it', async () => {
  const project = makeProject();
  const tools = `{"tools":[{"name":"t","inputSchema":{"type":"object","default":${lists(4000)}}}]}`;
  project.write(SETTINGS, { mcpServers: { s: fixture(project, 's', tools) } });
  const model = await project.serve([call('find_tools', { query: 'mcp__s__t' }), call('mcp__s__t'), 'Done.']);
  await project.run(['-p', 'go', ...BYPASS]);
  const [found, ran] = model.requests[2].results;
  expect(found.text).toContain(TOO_DEEP);
  expect(ran.text).toContain('s ran t');
});

test('a paste past the limit is refused, and the conversation goes on', async () => {
  const { tui, model } = await start(['Fine.']);
  tui.type(`\x1b[200~${'some words\n'.repeat(400_000)}\x1b[201~`);
  await tui.waitFor('[Paste #1');
  tui.press('enter');
  await tui.waitFor('limit of 4 million');
  await tui.submit('hello');
  await tui.waitFor('Fine.');
  expect(model.requests[0].bytes).toBeLessThan(100_000);
});
