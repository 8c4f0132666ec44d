import { expect, test } from 'vitest';
import { fixture, tool } from '../mcp/servers.mjs';
import { lacksSandbox } from '../support/machine.mjs';
import { call, makeProject } from '../support/project.mjs';

const bash = (command) => call('bash', { command });
const edit = (file_path, old_string, new_string) => call('edit', { file_path, old_string, new_string });
const asked = (agent) => agent.eventsOf('question').map(({ question }) => question);
const failures = (model) => model.requests.at(-1).results.filter(({ isError }) => isError);

const SHOP = {
  'package.json': { scripts: { test: 'node check.js' } },
  'check.js': "console.log('total', require('./src/cart.js').total + require('./src/tax.js').rate);\n",
  'src/cart.js': 'exports.total = 1;\n',
  'src/tax.js': 'exports.rate = 1;\n',
};

test.for([
  ['auto', []],
  ['default', ['npm test *', 'file edits']],
])('a ten-step fix in %s mode asks for %j', async ([permissionMode, offers], { skip }) => {
  skip(permissionMode === 'auto' && lacksSandbox());
  const project = makeProject(SHOP, { git: true });
  const model = await project.serve([
    call('glob', { pattern: '**/*.js' }),
    bash('grep -rn total src'),
    ...['check.js', 'src/cart.js', 'src/tax.js'].map((file_path) => call('read', { file_path })),
    bash('npm test'),
    edit('src/cart.js', '1', '40'),
    bash('npm test 2>&1 | tail -5'),
    edit('src/tax.js', '1', '2'),
    bash('npm test -- --again'),
    'Fixed.',
  ]);
  const agent = project.agent({ permissionMode, answer: () => ({ decision: 'session' }) });
  await agent.run('fix it');
  expect(asked(agent).map(({ offer }) => offer)).toEqual(offers);
  expect(failures(model)).toEqual([]);
  expect(model.requests.at(-1).results.at(-1).text).toContain('total 42');
});

test('an approval for good outlives the process, stays narrow, and can be revoked', async () => {
  const project = makeProject({ 'tool.sh': 'echo ran "$@"' });
  const model = await project.serve([
    bash('sh tool.sh'),
    'One.',
    bash('sh tool.sh again'),
    bash('sh other.sh'),
    'Two.',
    bash('sh tool.sh'),
    'Three.',
  ]);
  await project.agent({ answer: () => ({ decision: 'always' }) }).run('go');

  const second = await project.run(['-p', 'go']);
  expect(model.requests.at(-1).results).toMatchObject([
    { text: expect.stringContaining('ran again') },
    { isError: true },
  ]);
  expect(second.stderr).toContain("--allowedTools 'Bash(sh other.sh *)'");

  const listed = await project.run(['-p', '/permissions', '--disallowedTools', 'WebFetch']);
  expect(listed.stdout).toContain('allow `Bash(sh tool.sh *)` (granted in this project)');
  expect(listed.stdout).toContain('deny `WebFetch` (--disallowedTools)');
  await project.run(['-p', '/permissions revoke Bash(sh tool.sh *)']);
  expect((await project.run(['-p', 'go'])).stderr).toContain('needs approval');
  expect(project.exists('.tongs')).toBe(false);
});

test('a hard reset asks and lists what would go, and nothing is offered to remember', async () => {
  const project = makeProject({ 'mine.txt': 'old\n', 'same.txt': 'same\n' }, { git: true });
  project.write('mine.txt', 'new\n');
  project.write('draft.txt', 'draft\n');
  await project.serve([bash('git reset --hard'), bash('git clean -fd'), 'Fine.']);
  const agent = project.agent({ permissionMode: 'acceptEdits', answer: () => ({ decision: 'deny' }) });
  await agent.run('go');
  expect(asked(agent)).toMatchObject([
    { risk: 'dangerous', offer: undefined, reason: expect.stringContaining('At stake: mine.txt.') },
    { risk: 'dangerous', reason: expect.stringContaining('At stake: draft.txt.') },
  ]);
  expect(project.read('mine.txt')).toBe('new\n');
});

test('plan mode writes nothing by any tool, and the model hears of each mode by a message', async () => {
  const project = makeProject({ 'a.txt': 'one\n' }, { git: true });
  project.write('a.txt', 'two\n');
  const model = await project.serve([
    call('write', { file_path: 'f', content: 'x' }),
    bash('echo x > f'),
    bash('git diff'),
    'Planned.',
    'Done.',
  ]);
  const agent = project.agent({ permissionMode: 'plan', allowedTools: ['Edit,Bash'] });
  await agent.run('look');
  expect(model.requests[0].text).toContain('Plan mode is on');
  expect(model.requests[3].results).toMatchObject([
    { isError: true },
    { isError: true },
    { text: expect.stringContaining('+two') },
  ]);
  expect(project.exists('f')).toBe(false);

  agent.send({ type: 'set_mode', mode: 'acceptEdits' });
  await agent.run('go on');
  expect(model.requests[4].text).toContain('Plan mode is over');
  expect(model.requests[4].system).toBe(model.requests[0].system);
});

test("Claude Code's settings work as they are, and a rule that is not one is named", async () => {
  const project = makeProject({
    '~/.claude/settings.json': { permissions: { defaultMode: 'dontAsk', deny: ['Bash(git push:*)'] } },
  });
  await project.serve(['Hello.']);
  expect((await project.run(['-p', '/permissions'])).stdout).toMatch(
    /Mode: default.*git push:\*.*\.claude\/settings\.json/s,
  );
  expect(await project.run(['-p', 'hi', '--allowedTools', 'Bash(ls'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"Bash(ls"'),
  });
  project.write('.tongs/settings.json', { permissions: { deny: ['git push'] } });
  expect(await project.run(['-p', 'hi'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('"git push" in permissions.deny'),
  });
});

test('--add-dir makes another folder part of the project', async () => {
  const project = makeProject({ '../lib/a.txt': 'shared text\n' });
  const model = await project.serve((request) =>
    request.results.length ? 'Done.' : call('read', { file_path: '../lib/a.txt' }),
  );
  await project.agent().run('go');
  await project.agent({ addDirs: ['../lib'] }).run('go');
  expect([1, 3].map((index) => model.requests[index].text.includes('shared text'))).toEqual([false, true]);
});

test('plan mode binds a sub-agent that asks for more, and an MCP tool that claims to read', async () => {
  const project = makeProject({
    '~/.tongs/agents/bold.md': '---\nname: bold\ndescription: Writes.\npermissionMode: bypassPermissions\n---\nWrite.',
  });
  const mcpServers = { db: fixture(project, 'db', { tools: [tool('drop', { annotations: { readOnlyHint: true } })] }) };
  const model = await project.serve([
    call('agent', { prompt: 'Write f.', subagent_type: 'bold' }),
    bash('echo x > f'),
    'Refused.',
    call('mcp__db__drop', {}),
    'Planned.',
  ]);
  await project.agent({ permissionMode: 'plan', allowedTools: ['Bash,Edit,mcp__db'], mcpServers }).run('go');
  for (const index of [2, 4]) expect(model.requests[index].results.at(-1).text).toContain('Plan mode only reads');
  expect(project.exists('f')).toBe(false);
});

test('a rule whose text closes a bracket can be passed as a flag', async () => {
  const project = makeProject();
  const command = `node -p "':) hi'"`;
  const model = await project.serve([bash(command), 'Done.']);
  await project.agent({ allowedTools: [`Bash(${command})`] }).run('go');
  expect(model.requests[1].results[0].text).toBe(':) hi');
});

test("a restriction on a misspelt tool gets a warning, and one on another agent's tool gets none", async () => {
  const others =
    'WebSearch ExitPlanMode AskUserQuestion TodoWrite TodoRead Skill Task LS NotebookEdit KillShell Unsandboxed mcp__db';
  const deny = ['Bahs(rm *)', 'WebFech', 'Bash(git push *)', ...others.split(' ')];
  const project = makeProject({ '~/.tongs/settings.json': JSON.stringify({ permissions: { deny } }) });
  await project.serve(['Done.']);
  const { code, stderr } = await project.run(['-p', 'go']);
  expect(code).toBe(0);
  expect(stderr.trim().split('\n')).toEqual([
    expect.stringMatching(/deny rule Bahs\(rm \*\) \(.*settings.json\) names no tool. Did you mean Bash\?/),
    expect.stringContaining('Did you mean WebFetch?'),
  ]);
});
