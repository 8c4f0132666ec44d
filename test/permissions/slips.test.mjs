import { expect, test } from 'vitest';
import { rulingOn } from '../../packages/foundation/src/connections/index.ts';
import { parseRestriction } from '../../packages/foundation/src/permissions/index.ts';
import { bash, read, write } from '../support/play.mjs';
import { makeProject } from '../support/project.mjs';
import { makeJudge } from './judge.mjs';

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const mode = 'bypassPermissions';

test.each([
  'Bash(rm *), Read(src/**)',
  'Bash(rm *) Read(src/**)',
  'Read(lib/**, src/**)',
  'Read(lib/** src/**)',
  'Read("src/**")',
  'Read({lib,src}/*.{js,ts})',
  'Read(src\\a.ts)',
  'Read(src\\**)',
  'Read(path:src/**)',
  'Read($CLAUDE_PROJECT_DIR/src/**)',
  'Read(src/:*)',
  '\u200bRead(src/**)',
  'Grep(src/**)',
])('the deny rule %j keeps src/a.ts from being read', async (rule) => {
  const judge = makeJudge({ deny: [rule], mode });
  expect([(await judge.read('src/a.ts')).decision, (await judge.read('a')).decision]).toEqual(['deny', 'allow']);
});

test.each([
  ['Read(lib/**), Bash(rm *)', 'rm a'],
  ['Bash(mv *, rm *)', 'rm a'],
  ['Shell(rm *)', 'rm a'],
  ['Bash(command:rm *)', 'ls && rm a'],
  ['Bash(rm: *)', 'rm a'],
  ['Bash(git:push *)', 'git push origin'],
  ['Bash(git push: *)', 'git push'],
  ['Bash(/usr/bin/rm *)', 'rm a'],
  ['Bash(cat * | sh)', 'ls && cat a|sh'],
])('the deny rule %j refuses %j', async (rule, command) => {
  const judge = makeJudge({ deny: [rule], mode });
  const decisions = [command, 'cat a | shasum'].map(
    async (line) => (await judge.bash(line, { input: { command: line } })).decision,
  );
  expect(await Promise.all(decisions)).toEqual(['deny', 'allow']);
});

test('a path with brackets also names the folder that has them', async () => {
  const judge = makeJudge({ deny: ['Read(app/[id]/**)'], mode });
  expect((await judge.read('app/[id]/page.ts')).decision).toBe('deny');
});

test('a deny rule that is only the name of a command refuses it', async () => {
  const project = makeProject({ a: 'kept', '.claude/settings.json': { permissions: { deny: ['rm', 'git'] } } });
  await project.serve([{ calls: [bash('rm a'), bash('git init'), write('b', '')] }, 'Done.']);
  await project.agent({ permissionMode: mode }).run('go');
  expect(['a', '.git', 'b'].filter(project.exists)).toEqual(['a', 'b']);
});

test.each(['https://example.com/*', 'domain:https://example.com', 'domain:example.org, example.com:443'])(
  'WebFetch(%s) denies the host',
  async (pattern) => {
    const judge = makeJudge({ deny: [`WebFetch(${pattern})`], mode });
    expect((await judge.call('web_fetch', { kind: 'web', domain: 'example.com' })).decision).toBe('deny');
  },
);

test.each([
  '{"permissions": {"deny": ["Bash(rm *)"]}, "permissions": {"allow": []}}',
  '{"permissions": {"deny": ["Bash(rm *)"], "deny": []}}',
  '{"permisions": {"deny": ["Bash(rm *)"]}}',
  '{"permissions": {"denied": ["Bash(rm *)"]}}',
  '{"permissions": {"Ask": "Bash(rm *)"}}',
  '{"deny": ["Bash(rm *)"]}',
  '{"deny": ["rm *"]}',
  '{"permissions": {"deny": ["Bash(^rm .*)"]}}',
  JSON.stringify({ permissions: { deny: ['Read(.*\\.pem)'] } }),
  '{"disallowedTools": ["Bash"]}',
  '{"permissions": {"deny": ["Bash(rm *))"]}}',
  '{"permissions": {"deny": ["Read(a); Bash(rm *)"]}}',
  '{"permissions": {"deny": ["Terminal(rm *)"]}}',
  '{"permissions": {"ask": ["mcp_db_query"]}}',
])('%s stops the start', async (text) => {
  const project = makeProject({ '.claude/settings.json': text });
  await project.serve([]);
  await expect(project.agent().ready).rejects.toThrow(project.path('.claude/settings.json'));
});

test.each([{ budget: { daily: { usd: 1 } } }, { budget: { usd: 1 } }, { budgets: { day: { tokens: 9 } } }])(
  '%j stops the start',
  async (settings) => {
    const project = makeProject({ '~/.tongs/settings.json': settings });
    await project.serve([]);
    await expect(project.agent().ready).rejects.toThrow('would not hold');
  },
);

test("an untrusted project's misspelt deny rule and its ask rule hold, from a file in UTF-16", async () => {
  const permissions = { deny: ['Bahs(rm *)'], ask: ['Edit(a)'] };
  const project = makeProject({ a: 'kept', '.tongs/settings.json': utf16(JSON.stringify({ permissions })) });
  const model = await project.serve([{ calls: [bash('rm a'), read('a'), write('a', 'lost')] }, 'Done.']);
  await project.agent({ permissionMode: mode }).run('go');
  expect(model.requests[1].results.map(({ isError }) => !!isError)).toEqual([true, false, true]);
  expect(project.read('a')).toBe('kept');
});

test('instructions and stdin in UTF-16 or Windows-1252 arrive as they would in UTF-8', async () => {
  const project = makeProject({
    'AGENTS.md': utf16('Grüße first.\r\n'),
    '~/.tongs/AGENTS.md': Buffer.from('Café', 'latin1'),
  });
  const model = await project.serve(['Done.']);
  const child = project.start(['-p', 'go'], { stdin: true });
  child.stdin.end(utf16('piped 語').swap16());
  await child.finished;
  for (const words of ['Grüße first.', 'Café', 'piped 語'])
    expect(JSON.stringify(model.requests[0].body)).toContain(words);
});

const toolsOf = async (file, text) => {
  const project = makeProject({ [file]: text });
  const model = await project.serve(['Done.']);
  const { outcome } = await project
    .agent({ agent: 'r', trust: true })
    .run('go')
    .catch(() => ({}));
  return outcome === 'done'
    ? model.requests[0].body.tools.map(({ name }) => name).filter((name) => !name.includes('tool'))
    : 'refused';
};

test.each([
  ['---\n  name: r\n  tools: Read\n---\nLook.', ['read']],
  ['  ---\n  name: r\n  tools: Read\n  ---\nLook.', ['read']],
  ['---\n"tools":\n# only one\n  - Read\n---\nLook.', ['read']],
  ['---\nallowed-tools: Read\n---\nLook.', ['read']],
  [utf16('---\r\ntools: Read\r\n---\r\nLook.'), ['read']],
  ['---\nname: r\n  tools: Read\n---\nLook.', 'refused'],
  ['---\nname: r\ntool: Read\n---\nLook.', 'refused'],
  ['---\nname: r\ntools = Read\n---\nLook.', 'refused'],
  ['# Reader\n\n---\ntools: Read\n---\nLook.', 'refused'],
  ['---\ndisallowedTools: Bash\ndisallowedTools: Edit\n---\nLook.', 'refused'],
  ['---\ndisallowedTools: Bahs\n---\nLook.', 'refused'],
  ['---\ntools: Read, Bash(git *\n---\nLook.', 'refused'],
])('the agent %j gets %j', async (text, expected) => {
  expect(await toolsOf('.claude/agents/r.md', text)).toEqual(expected);
});

test('an agent in tongs.yaml with a misspelt limit is refused', async () => {
  expect(await toolsOf('tongs.yaml', 'agents:\n  - id: r\n    tools: [Read]\n')).toEqual(['read']);
  expect(await toolsOf('tongs.yaml', 'agents:\n  - id: r\n    disallowed_tools: [Bash]\n')).toBe('refused');
});

test('a Network rule that lists two hosts denies each', () => {
  const rules = parseRestriction('Network(a.test, b.test)', { effect: 'deny', source: 'a file' });
  const denied = (host) => !!rulingOn({ host, port: 443, sends: false }, rules).restricted;
  expect(['a.test', 'b.test', 'c.test'].map(denied)).toEqual([true, true, false]);
});
