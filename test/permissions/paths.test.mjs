import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeJudge } from './judge.mjs';

const decisions = async (judge, paths, options) =>
  Object.fromEntries(await Promise.all(paths.map(async (path) => [path, (await judge(path, options)).decision])));
const all = (paths, decision) => Object.fromEntries(paths.map((path) => [path, decision]));

test.each([
  ['default', 'allow ask ask ask ask'],
  ['plan', 'allow deny deny ask deny'],
  ['acceptEdits', 'allow allow ask ask ask'],
  ['auto', 'allow allow allow ask ask'],
  ['bypassPermissions', 'allow allow allow allow allow'],
])('in %s mode, a read, an edit, a command, a fetch and an MCP tool: %s', async (mode, expected) => {
  const { read, edit, bash, call } = makeJudge({ mode });
  const verdicts = [
    read('a'),
    edit('a'),
    bash('make'),
    call('web_fetch', { kind: 'web', domain: 'example.com' }),
    call('mcp__db__drop', { kind: 'external' }),
  ];
  expect((await Promise.all(verdicts)).map(({ decision }) => decision).join(' ')).toBe(expected);
});

test('protected paths ask although edits are accepted and allowed', async () => {
  const { edit, path } = makeJudge({ mode: 'acceptEdits', allow: ['Edit', 'Edit(**)', 'Edit(*.json)'] });
  symlinkSync('.git/hooks/new', path('dangling'));
  symlinkSync(path('~/'), path('away'));
  const guarded = [
    '.git/config',
    '.GIT/config',
    'lib/.git/hooks/x',
    'tools/hooks/pre-push',
    '.tongs/settings.json',
    '.claude/agents/a.md',
    '.agents/x',
    '.mcp.json',
    'tongs.yaml',
    '.env',
    '../project2/a',
    'dangling',
    'away/new',
    '~/.tongs/output/a.txt',
  ];
  expect(await decisions(edit, guarded)).toEqual(all(guarded, 'ask'));
  const ordinary = ['.gitignore', '.github/ci.yml', '.env.example', 'new/folder/a', 'src/env.ts'];
  expect(await decisions(edit, ordinary)).toEqual(all(ordinary, 'allow'));
});

test("of tongs's home, only long output, loaded skills and the agent's own worktree are open", async () => {
  const { read, edit, policy, path } = makeJudge({ mode: 'acceptEdits' });
  policy.addReadable(path('~/.tongs/skills/pdf'));
  const open = ['~/.tongs/output/1.txt', '~/.tongs/skills/pdf/forms.md'];
  const closed = [
    '~/.tongs/keys.json',
    '~/.tongs/tongs.db',
    '~/.tongs/skills/pdf/.env',
    '~/.tongs/worktrees/w/a',
    '~/.npmrc',
  ];
  expect(await decisions(read, [...open, ...closed])).toEqual({ ...all(open, 'allow'), ...all(closed, 'ask') });
  expect(await decisions(edit, ['~/.tongs/worktrees/w/a', 'a'], { tree: path('~/.tongs/worktrees/w') })).toEqual({
    '~/.tongs/worktrees/w/a': 'allow',
    a: 'ask',
  });
});

test.each([
  ['*.log', ['x.log', 'src/X.LOG'], ['x.logs']],
  ['./a', ['a'], ['src/a']],
  ['/src/*.ts', ['src/a.ts'], ['lib/src/a.ts', 'src/deep/a.ts']],
  ['src/**', ['src', 'src/deep/a'], ['srcs/a', 'lib/src/a']],
  ['build/', ['build/a', 'src/build/a'], ['builds']],
  ['**/keys/**', ['a/keys/b', 'keys/b'], ['keys.txt']],
  ['project', ['src/project'], ['a']],
  ['~/notes.txt', ['~/notes.txt'], ['notes.txt']],
  ['//etc/**', ['/etc/hosts'], ['etc/hosts']],
])('Read(%s) is a gitignore pattern, and denying it also stops edits', async (pattern, hits, misses) => {
  const { read, edit } = makeJudge({ mode: 'bypassPermissions', deny: [`Read(${pattern})`] });
  for (const judge of [read, edit])
    expect(await decisions(judge, [...hits, ...misses])).toEqual({ ...all(hits, 'deny'), ...all(misses, 'allow') });
});

test('deny beats ask, and ask beats both an allow rule and bypassPermissions', async () => {
  const { edit, bash } = makeJudge({
    mode: 'bypassPermissions',
    allow: ['Edit(src/a.ts)', 'Bash(ls)'],
    ask: ['Edit(src/**)', 'Bash(ls *)'],
    deny: ['Edit(b.ts)'],
  });
  expect(await edit('src/a.ts')).toMatchObject({ decision: 'ask', needsPerson: true });
  expect(await edit('src/b.ts')).toMatchObject({ decision: 'deny', source: expect.stringContaining('Edit(b.ts)') });
  expect(await bash('ls')).toMatchObject({ decision: 'ask' });
});

test('a private address needs a rule that names its host', async () => {
  const { call } = makeJudge({
    allow: ['WebFetch', 'WebFetch(domain:localhost)'],
    deny: ['WebFetch(domain:bad.example)'],
  });
  const fetch = async (domain, privateAddress) =>
    (await call('web_fetch', { kind: 'web', domain, privateAddress })).decision;
  expect([
    await fetch('example.com'),
    await fetch('intranet', true),
    await fetch('localhost', true),
    await fetch('www.BAD.example.'),
  ]).toEqual(['allow', 'ask', 'allow', 'deny']);
});

test('rules name MCP servers, sub-agents and parameters, and a denied tool is hidden', async () => {
  const { call, policy } = makeJudge({
    allow: ['mcp__db', 'mcp__docs__*', 'WebSearch'],
    deny: ['mcp__db__drop', 'Agent(Explore)', 'mcp__docs__get(id:9*)', 'Edit'],
  });
  const decide = (tool, input) => call(tool, tool === 'agent' ? [] : { kind: 'external' }, { input });
  expect(
    await decisions(decide, ['mcp__db__query', 'mcp__dbx__query', 'mcp__db__drop', 'mcp__docs__get', 'web_search'], {}),
  ).toEqual({
    mcp__db__query: 'allow',
    mcp__dbx__query: 'ask',
    mcp__db__drop: 'deny',
    mcp__docs__get: 'allow',
    web_search: 'allow',
  });
  expect([
    await decide('mcp__docs__get', { id: 91 }),
    await decide('agent', { subagent_type: 'explore' }),
  ]).toMatchObject([{ decision: 'deny' }, { decision: 'deny' }]);
  expect(
    ['mcp__db__drop', 'apply_patch', 'agent'].map((name) =>
      policy.hides({ name, edits: name === 'apply_patch' || name === 'write' }),
    ),
  ).toEqual([true, true, false]);
});

test('the folder that a protected name links to is protected too', async () => {
  const { edit, path } = makeJudge({ mode: 'acceptEdits' });
  symlinkSync('shared-config', path('.claude'));
  expect(await decisions(edit, ['shared-config/settings.json', 'other/settings.json'])).toEqual({
    'shared-config/settings.json': 'ask',
    'other/settings.json': 'allow',
  });
});
