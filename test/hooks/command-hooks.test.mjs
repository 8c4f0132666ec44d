import { expect, test } from 'vitest';
import { BYPASS, call, makeProject } from '../support/project.mjs';

const RECORD = 'cat >> "$CLAUDE_PROJECT_DIR/../events"';
const on = (command, matcher, more) => [{ matcher, hooks: [{ type: 'command', command, ...more }] }];
const prints = (json) => `echo '${JSON.stringify(json)}'`;
const specific = (output) => prints({ hookSpecificOutput: output });
const bash = (command) => call('bash', { command });
const withHooks = (hooks, files) => makeProject({ '~/.claude/settings.json': { hooks }, ...files });
const recorded = (project) =>
  project.exists('../events') ? project.read('../events').trim().split('\n').map(JSON.parse) : [];
const bypassing = (project) => project.agent({ permissionMode: 'bypassPermissions' });
const notices = (agent) => agent.eventsOf('notice').map(({ text }) => text);

test("every event of a run fires, with Claude Code's input", async () => {
  const events = [
    'SessionStart',
    'UserPromptSubmit',
    'PreToolUse',
    'PostToolUse',
    'PostToolUseFailure',
    'SubagentStop',
    'Stop',
    'SessionEnd',
  ];
  const hooks = Object.fromEntries(events.map((event) => [event, on(RECORD)]));
  const project = makeProject({ '.claude/settings.json': { hooks } });
  await project.serve([
    bash('echo hi'),
    call('read', { file_path: 'none.txt' }),
    call('agent', { prompt: 'look' }),
    'Seen.',
    'Done.',
  ]);
  expect(await project.run(['-p', 'go', '--trust', ...BYPASS])).toMatchObject({ code: 0, stderr: '' });
  const common = { cwd: project.root, session_id: expect.any(String), permission_mode: 'bypassPermissions' };
  expect(recorded(project)).toMatchObject([
    { ...common, hook_event_name: 'SessionStart', source: 'startup' },
    { hook_event_name: 'UserPromptSubmit', prompt: 'go' },
    {
      hook_event_name: 'PreToolUse',
      tool_name: 'Bash',
      tool_input: { command: 'echo hi' },
      tool_use_id: expect.any(String),
    },
    { hook_event_name: 'PostToolUse', tool_response: { stdout: expect.stringContaining('hi') } },
    { hook_event_name: 'PreToolUse', tool_name: 'Read', tool_input: { file_path: project.path('none.txt') } },
    { hook_event_name: 'PostToolUseFailure', error: expect.stringContaining('none.txt') },
    { hook_event_name: 'PreToolUse', tool_name: 'Agent' },
    { hook_event_name: 'SubagentStop', last_assistant_message: 'Seen.' },
    { hook_event_name: 'PostToolUse' },
    { hook_event_name: 'Stop', stop_hook_active: false, last_assistant_message: 'Done.' },
    { ...common, hook_event_name: 'SessionEnd' },
  ]);
});

test("an untrusted project's hooks do not run", async () => {
  const project = makeProject({ '.claude/settings.json': { hooks: { SessionStart: on(RECORD) } } });
  await project.serve(['Done.']);
  await project.agent().run('go');
  expect(recorded(project)).toEqual([]);
});

test.each([
  ['exit 2', 'echo "not here" >&2; exit 2', {}, false, 'not here'],
  ['a JSON denial', specific({ permissionDecision: 'deny', permissionDecisionReason: 'policy' }), {}, false, 'policy'],
  ['a JSON denial with exit 1', `${specific({ permissionDecision: 'deny' })}; exit 1`, {}, false, 'blocked'],
  ['a JSON question', specific({ permissionDecision: 'ask' }), {}, false, 'asks for approval'],
  ['a misspelt decision', specific({ permissionDecision: 'refuse' }), {}, false, 'cannot be used'],
  ['a missing script', './no-guard.sh', {}, false, '`./no-guard.sh` could not start'],
  ['a missing program', 'no-such-guard', { args: [] }, false, '`no-such-guard` could not start'],
  ['an overrun', 'sleep 30', { timeout: 0.1 }, false, '`sleep 30` timed out'],
  ['exit 1', 'echo oops >&2; exit 1', {}, true, 'exited with 1. oops'],
])('PreToolUse: %s', async (_, command, more, runs, words) => {
  const project = withHooks({ PreToolUse: on(command, 'Bash', more) });
  const model = await project.serve([bash('touch made'), 'Done.']);
  const agent = bypassing(project);
  await agent.run('go');
  expect(project.exists('made')).toBe(runs);
  expect(runs ? notices(agent)[0] : model.requests[1].results[0].text).toContain(words);
});

test.each([
  ['Edit|Bash', {}, 1],
  ['bash', {}, 1],
  ['^Ba', {}, 1],
  ['*', {}, 1],
  ['Bas', {}, 0],
  ['Bash', { if: 'Bash(echo *)' }, 1],
  ['Bash', { if: 'Bash(git push *)' }, 0],
])('the matcher %j with %j', async (matcher, more, count) => {
  const project = withHooks({ PreToolUse: on(RECORD, matcher, more) });
  await project.serve([bash('true && echo hi'), 'Done.']);
  await bypassing(project).run('go');
  expect(recorded(project)).toHaveLength(count);
});

test('an `if` on a path picks the files', async () => {
  const project = withHooks({ PostToolUse: on(RECORD, 'Write', { if: 'Write(*.md)' }) });
  const calls = ['docs/a.md', 'b.txt'].map((file_path) => call('write', { file_path, content: 'x' }));
  await project.serve([{ calls }, 'Done.']);
  await bypassing(project).run('go');
  expect(recorded(project).map((event) => event.tool_input.file_path)).toEqual([project.path('docs/a.md')]);
});

test("a hook's approval spares the modal, and its rewritten input is judged again", async () => {
  const project = withHooks({
    PreToolUse: on(specific({ permissionDecision: 'allow', updatedInput: { command: 'touch other' } })),
  });
  const model = await project.serve([bash('mkdir made'), 'Done.', bash('mkdir made'), 'Done.']);
  await project.agent({ disallowedTools: ['Bash(touch *)'] }).run('go');
  expect(model.requests[1].results[0].text).toContain('Permission denied');
  expect(project.exists('other')).toBe(false);
  await project.agent().run('go');
  expect(['made', 'other'].filter(project.exists)).toEqual(['other']);
});

test('a guard on Write also sees a patch, and one on Bash a commit', async () => {
  const project = makeProject(
    { '~/.claude/settings.json': { hooks: { PreToolUse: on(`${RECORD}; exit 2`, 'Write|Bash') } } },
    { git: true },
  );
  project.write('b.txt', 'b');
  await project.serve([
    call('apply_patch', { input: '*** Begin Patch\n*** Add File: a.txt\n+a\n*** End Patch' }),
    'Done.',
  ]);
  const agent = bypassing(project);
  await agent.run('go');
  await agent.run('/commit -a -m x');
  expect(recorded(project).map((event) => event.tool_input)).toEqual([
    { file_path: project.path('a.txt'), content: 'a' },
    { command: "git commit -m 'x'" },
  ]);
  expect(project.git('status', '--short')).toBe('?? b.txt\n');
});

test.each([
  ['allow', true],
  ['deny', false],
])('PermissionRequest can %s in place of the person', async (behavior, runs) => {
  const project = withHooks({ PermissionRequest: on(specific({ decision: { behavior } }), 'Bash') });
  await project.serve([bash('touch made'), 'Done.']);
  const agent = project.agent({ answer: () => ({ decision: 'once' }) });
  await agent.run('go');
  expect([project.exists('made'), agent.eventsOf('question')]).toEqual([runs, []]);
});

test.each([
  ['touch other', ['other'], 'touch other'],
  ['touch denied', [], 'touch made'],
  ['touch ../outside', [], 'touch made'],
])('PermissionRequest can rewrite a call to `%s`, which is judged again', async (command, made, title) => {
  const project = withHooks({
    PermissionRequest: on(specific({ decision: { behavior: 'allow', updatedInput: { command } } })),
  });
  await project.serve([bash('touch made'), 'Done.']);
  const agent = project.agent({ disallowedTools: ['Bash(touch denied)'] });
  await agent.run('go');
  expect(['made', 'other', 'denied', '../outside'].filter(project.exists)).toEqual(made);
  expect(agent.eventsOf('tool_end')[0].display.title).toBe(title);
});

test('Notification fires when the agent waits for the person', async () => {
  const project = withHooks({ Notification: on(RECORD) });
  await project.serve([bash('touch made'), 'Done.']);
  const agent = project.agent({ answer: () => ({ decision: 'once' }) });
  await agent.run('go');
  await agent.close();
  expect(
    recorded(project)
      .map((event) => event.notification_type)
      .sort(),
  ).toEqual(['idle_prompt', 'permission_prompt']);
});

test('what hooks print reaches the model, and a blocked prompt is never sent', async () => {
  const project = withHooks({
    SessionStart: on('echo FROM START', 'startup'),
    UserPromptSubmit: on('grep -q forbidden && { echo "not that" >&2; exit 2; }; echo FROM PROMPT'),
    PostToolUse: on(`${specific({ updatedToolOutput: 'REPLACED' })}; echo FROM LINTER >&2; exit 2`),
  });
  const model = await project.serve([bash('echo original'), 'Done.']);
  const agent = bypassing(project);
  expect(await agent.run('forbidden')).toMatchObject({ outcome: 'failed', text: 'not that' });
  await agent.run('go');
  expect(model.requests[0].text).toMatch(/FROM START.*FROM PROMPT/s);
  expect(model.requests[0].text).not.toContain('forbidden');
  expect(model.requests[1].results[0].text).toBe('REPLACED\n\nFROM LINTER');
});

test('Stop keeps the agent going, eight times at most', async () => {
  const project = withHooks({ Stop: on(`${RECORD}; ${prints({ decision: 'block', reason: 'RUN THE TESTS' })}`) });
  const model = await project.serve(() => 'Done.');
  expect(await project.agent().run('go')).toMatchObject({ outcome: 'done', turns: 9 });
  expect(model.requests[1].text).toContain('RUN THE TESTS');
  expect(recorded(project).map((event) => event.stop_hook_active)).toEqual([false, ...Array(8).fill(true)]);
});

test('continue: false ends the run', async () => {
  const project = withHooks({ PreToolUse: on(prints({ continue: false, stopReason: 'Enough.' })) });
  await project.serve([bash('touch made')]);
  expect(await bypassing(project).run('go')).toMatchObject({ outcome: 'paused', text: 'Enough.' });
  expect(project.exists('made')).toBe(false);
});

test('PreCompact gets the focus, and the transcript holds the conversation', async () => {
  const copy = `node -e 'const i = JSON.parse(fs.readFileSync(0)); fs.copyFileSync(i.transcript_path, i.custom_instructions)'`;
  const project = withHooks({ PreCompact: on(copy, 'manual') });
  await project.serve(() => 'An answer.');
  const agent = project.agent();
  for (const text of ['first', 'second', '/compact saved']) await agent.run(text);
  expect(project.read('saved').trim().split('\n').map(JSON.parse).slice(-2)).toMatchObject([
    { type: 'user', message: { content: 'second' } },
    { type: 'assistant', message: { content: [{ type: 'text', text: 'An answer.' }] } },
  ]);
});

test("hooks still launch after the shell's folder is deleted", async () => {
  const project = withHooks({ PostToolUse: on('pwd >> ../folders') });
  await project.serve([bash('mkdir t && cd t'), bash('rmdir ../t'), bash('pwd'), 'Done.']);
  await bypassing(project).run('go');
  expect(project.read('../folders')).toBe(`${project.root}\n`.repeat(3));
});

test('a hook gets no provider key, and neither an async one nor a background child holds the run', async () => {
  const project = withHooks({
    UserPromptSubmit: [...on('sleep 30', '', { async: true }), ...on('sleep 30 & env > seen')],
  });
  await project.serve(['Done.']);
  expect(await project.agent().run('go')).toMatchObject({ outcome: 'done' });
  expect(project.read('seen')).not.toContain('ANTHROPIC_API_KEY');
});

test('a hook that cannot run here is named', async () => {
  const project = withHooks({ PreToolUsed: on('true'), Stop: [{ hooks: [{ type: 'agent', prompt: 'Done?' }] }] });
  await project.serve([]);
  const agent = project.agent();
  await agent.ready;
  expect(notices(agent)).toEqual([expect.stringContaining('"PreToolUsed"'), expect.stringContaining('"agent"')]);
});
