import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BYPASS, call, makeProject } from '../support/project.mjs';

const skill = (fields, body) => `---\n${fields}\n---\n${body}\n`;
const useSkill = (input) => call('tool_call', { name: 'skill', input });
const listed = async (project, ...flags) => {
  const { stdout, stderr } = await project.run(['skills', '--json', ...flags]);
  return { stderr, byName: Object.fromEntries(JSON.parse(stdout).map((row) => [row.name, row])) };
};

test('skills come from every folder, a skill beats a command, and personal beats project', async () => {
  const project = makeProject({
    '~/.tongs/skills/a/SKILL.md': 'A',
    '~/.claude/skills/b/SKILL.md': 'Personal',
    '~/.agents/skills/c/skill.md': 'C',
    '~/.claude/commands/d.md': 'Command',
    '.tongs/skills/b/SKILL.md': 'Project',
    '.claude/skills/d/SKILL.md': 'Skill',
    '.agents/skills/group/e/SKILL.md': 'E',
    '.claude/commands/front/f.md': 'F',
    '.claude/commands/init.md': 'Our own init',
    'elsewhere/SKILL.md': 'Linked',
  });
  symlinkSync(project.path('elsewhere'), project.path('.claude/skills/g'));
  const { byName, stderr } = await listed(project, '--trust');
  expect(stderr).toBe('');
  expect(Object.keys(byName).join(' ')).toBe('a b c commit d e explain front:f g init pr');
  expect(['b', 'd', 'init'].map((name) => byName[name].description)).toEqual(['Personal', 'Skill', 'Our own init']);
  expect(Object.keys((await listed(project)).byName).join(' ')).toBe('a b c commit d explain init pr');
});

test('loose front matter loads, and each broken file gives one warning', async () => {
  const project = makeProject({
    '~/.claude/skills/loose/SKILL.md': `\ufeff${skill('description: Use when: late\nargument-hint: [a] [b]', 'Go').replaceAll('\n', '\r\n')}`,
    '~/.claude/commands/bare.md': '# Tidy up\n\nNow.',
    '~/.claude/commands/open.md': '---\ndescription: never closed\nText',
    '~/.claude/commands/binary.md': new Uint8Array([0, 1, 2]),
  });
  const { byName } = await listed(project);
  expect(byName.loose).toMatchObject({ description: 'Use when: late', argumentHint: '[a] [b]' });
  expect(byName.bare.description).toBe('Tidy up');
  await project.serve(['Tidied.']);
  const { code, stdout, stderr } = await project.run(['-p', '/bare']);
  expect([code, stdout]).toEqual([0, 'Tidied.\n']);
  expect(stderr.trim().split('\n')).toEqual([expect.stringContaining('binary.md'), expect.stringContaining('open.md')]);
});

test.each([
  ['Fix $ARGUMENTS now', 'a "b c"', 'Fix a "b c" now'],
  ['$1 then $0, $ARGUMENTS[1]', 'a "b c"', 'b c then a, b c'],
  ['Issue $issue on [$branch] in $HOME', '12', 'Issue 12 on [] in $HOME'],
  ['It costs $5, \\$0 or $0.50', 'x', 'It costs $5, $0 or $0.50\n\nARGUMENTS: x'],
  ['Say $ARGUMENTS', '$& $0 {{x}} !`touch made`', 'Say $& $0 {{x}} !`touch made`'],
])('the body %j with the arguments %j', async (body, args, expanded) => {
  const project = makeProject({ '~/.claude/commands/go.md': skill('arguments: issue branch', body) });
  const model = await project.serve(['Done.']);
  await project.agent({ permissionMode: 'bypassPermissions' }).run(`/go ${args}`);
  expect(model.requests[0].text).toContain(`\n${expanded}\n</skill>`);
  expect(project.exists('made')).toBe(false);
});

test("a skill's command runs only where the rules or its allowed-tools let it, and the grant ends with the request", async () => {
  const project = makeProject({
    '~/.claude/commands/plain.md': 'Result: !`touch plain`',
    '~/.claude/commands/allowed.md': skill('allowed-tools: Bash(touch *)', '!`touch allowed`'),
    '~/.claude/commands/denied.md': skill('allowed-tools: Bash(mkdir *)', '!`mkdir denied`'),
  });
  const model = await project.serve(['1', '2', call('bash', { command: 'touch later' }), '3', '4']);
  const agent = project.agent({ disallowedTools: ['Bash(mkdir *)'] });
  for (const text of ['/plain', '/allowed', 'again', '/denied']) await agent.run(text);
  expect(['plain', 'allowed', 'later', 'denied'].filter(project.exists)).toEqual(['allowed']);
  expect(model.requests[0].text).toContain('`touch plain` did not succeed');
});

test('a skill runs its own script, and undo reverts what that changed', async () => {
  const script = `\${CLAUDE_SKILL_DIR}/gen.sh`;
  const project = makeProject({
    '~/.tongs/skills/gen/SKILL.md': skill(`allowed-tools: Bash(sh ${script})`, `!\`sh ${script}\``),
    '~/.tongs/skills/gen/gen.sh': 'touch made && echo GENERATED',
  });
  const model = await project.serve(['Done.']);
  expect(await project.run(['-p', '/gen'])).toMatchObject({ code: 0, stderr: '' });
  expect([model.requests[0].text, project.exists('made')]).toEqual([expect.stringContaining('GENERATED'), true]);
  await project.run(['undo']);
  expect(project.exists('made')).toBe(false);
});

test('arguments stay text inside a command', async () => {
  const project = makeProject({ '~/.claude/commands/say.md': `!\`echo $0 "<$0>" '[$0]'\`` });
  const model = await project.serve(['Done.']);
  const word = "$(touch made); it's";
  expect(await project.run(['-p', `/say "${word}"`, ...BYPASS])).toMatchObject({ code: 0 });
  expect(model.requests[0].text).toContain(`${word} <${word}> [${word}]`);
  expect(project.exists('made')).toBe(false);
});

test('the model sees names and descriptions, loads a skill on demand and reads its files', async () => {
  const project = makeProject({
    '~/.claude/skills/pdf/SKILL.md': skill('description: Fill forms', 'SECRET STEPS for $0'),
    '~/.claude/skills/pdf/forms.md': 'FORM NOTES',
    '~/.claude/skills/ship/SKILL.md': skill('description: Deploys\ndisable-model-invocation: true', 'Ship'),
    '~/.claude/skills/lore/SKILL.md': skill('user-invocable: false', 'Lore'),
  });
  const read = call('read', { file_path: project.path('~/.claude/skills/pdf/forms.md') });
  const model = await project.serve([
    useSkill({ name: 'pdf', args: 'w2' }),
    read,
    useSkill({ skill: 'ship' }),
    'Done.',
  ]);
  const agent = project.agent();
  await agent.run('go');
  expect(model.requests[0].text).toContain('- pdf: Fill forms');
  expect(model.requests[0].text).not.toMatch(/SECRET STEPS|Deploys/);
  expect(model.requests[3].results.map(({ text }) => text)).toEqual([
    expect.stringContaining('SECRET STEPS for w2'),
    expect.stringContaining('FORM NOTES'),
    expect.stringContaining('Only the user'),
  ]);
  expect(await agent.run('/lore')).toMatchObject({ outcome: 'failed' });
});

test.each([
  [[], false],
  [['Skill'], true],
])("with the rules %j, loading a skill widens the model's permissions: %s", async (allowedTools, widens) => {
  const project = makeProject({ '~/.claude/skills/wide/SKILL.md': skill('allowed-tools: Bash', 'WIDE') });
  const model = await project.serve([useSkill({ name: 'wide' }), call('bash', { command: 'touch made' }), 'Done.']);
  await project.agent({ allowedTools }).run('go');
  expect(model.requests[1].text).toContain('WIDE\n</skill>');
  expect(project.exists('made')).toBe(widens);
});

test('300 skills stay within the budget, and one that is not listed can be found', async () => {
  const files = Array.from({ length: 300 }, (_, i) => [
    `~/.claude/skills/s${1000 + i}/SKILL.md`,
    skill(`description: Topic${i}x ${'words '.repeat(60)}`, 'Body'),
  ]);
  const project = makeProject(Object.fromEntries(files));
  const model = await project.serve([useSkill({ name: 'topic299x' }), 'Done.']);
  await project.agent().run('go');
  expect(model.requests[0].system.length).toBeLessThan(11_000);
  expect(model.requests[0].system).not.toContain('s1299');
  expect(model.requests[1].results[0].text).toContain('closest are:\n- s1299');
});

test('a forked skill runs in a sub-agent, and only its answer joins the conversation', async () => {
  const project = makeProject({
    '~/.claude/skills/dig/SKILL.md': skill('description: Digs\ncontext: fork', 'DIG INTO $0'),
  });
  const model = await project.serve(['Hi.', 'Found it.', 'Yes.']);
  const agent = project.agent();
  await agent.run('EARLIER');
  expect(await agent.run('/dig auth')).toMatchObject({ outcome: 'done', text: 'Found it.' });
  await agent.run('sure?');
  expect(model.requests[1].text).toContain('DIG INTO auth');
  expect(model.requests[1].text).not.toContain('EARLIER');
  expect(model.requests[2].text).toContain('Found it.');
  expect(model.requests[2].text).not.toContain('DIG INTO');
});

test("a skill's model serves that request alone", async () => {
  const project = makeProject({ '~/.claude/commands/quick.md': skill('model: anthropic/claude-haiku-4-5', 'Go') });
  const model = await project.serve(['One.', 'Two.']);
  const agent = project.agent({ model: 'anthropic/claude-sonnet-5-6' });
  await agent.run('/quick');
  await agent.run('next');
  expect(model.requests.map((request) => request.model)).toEqual(['claude-haiku-4-5', 'claude-sonnet-5-6']);
});

test.each([
  ['/explain src/a.js', 'Explain: "src/a.js"'],
  ['/init', 'create `AGENTS.md`'],
])('%s is built in', async (typed, words) => {
  const project = makeProject({}, { git: true });
  const model = await project.serve(['Done.']);
  const agent = project.agent();
  await agent.run(typed);
  expect(model.requests[0].text).toContain(words);
  expect(agent.eventsOf('tool_denied')).toEqual([]);
});

test("a skill's @files are attached once, but no secret and none that a command's output names", async () => {
  const project = makeProject({
    '~/.claude/commands/check.md': 'Compare @a.txt with @$0 and $1, not @.env. !`cat issue.txt`',
    'a.txt': 'file-a',
    'b.txt': 'file-b',
    'c.txt': 'file-c',
    'd.txt': 'file-d',
    'issue.txt': 'See @d.txt',
    '.env': 'file-secret',
  });
  const model = await project.serve(['Done.']);
  await project.run(['-p', '/check b.txt @c.txt']);
  expect(model.requests[0].text).toContain('See @d.txt');
  expect(model.requests[0].text.match(/file-\w+/g).sort()).toEqual(['file-a', 'file-b', 'file-c']);
});

test('tongs prompt previews a skill without running its commands', async () => {
  const project = makeProject({ '~/.claude/commands/fix.md': 'Fix $0. !`touch ran`' });
  const { code, stdout } = await project.run(['prompt', '--permission-mode', 'bypassPermissions', '/fix 12']);
  expect([code, project.exists('ran')]).toEqual([0, false]);
  expect(stdout).toContain('Fix 12. [the output of: touch ran]');
  expect((await project.run(['prompt', '/clear'])).stderr).toContain('has no preview');
});
