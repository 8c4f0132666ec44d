import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { fixture, tool } from '../mcp/servers.mjs';
import { call, makeProject } from '../support/project.mjs';
import { openEditor } from './editor.mjs';

const edit = call('edit', { file_path: 'a.txt', old_string: 'old', new_string: 'new' });
const said = (editor, kind) =>
  editor
    .updatesOf(kind)
    .map(({ content }) => content.text)
    .join('');

test('an editor sees the diff, rejects it, approves it, and loads the conversation later', async () => {
  const project = makeProject({ 'a.txt': 'old\n' });
  const model = await project.serve([call('read', { file_path: 'a.txt' }), edit, 'Left.', edit, 'Edited.', 'Again.']);
  const asked = [];
  const editor = await openEditor(project, (request) => (asked.push(request) > 1 ? 'allow_once' : 'reject_once'));
  const sessionId = await editor.open();
  await editor.say(sessionId, 'change it');
  expect(project.read('a.txt')).toBe('old\n');
  expect(asked[0].toolCall.content[0]).toEqual({
    type: 'diff',
    path: project.path('a.txt'),
    oldText: 'old\n',
    newText: 'new\n',
  });
  expect(await editor.say(sessionId, 'do')).toEqual({ stopReason: 'end_turn' });
  expect(project.read('a.txt')).toBe('new\n');
  expect(editor.updatesOf('tool_call_update').map(({ status }) => status)).toEqual([
    'completed',
    'failed',
    'completed',
  ]);
  expect(editor.updatesOf('available_commands_update')[0].availableCommands).toContainEqual(
    expect.objectContaining({ name: 'mcp' }),
  );
  expect(await editor.quit()).toEqual([0, null]);

  const later = await openEditor(project);
  await later.agent.request('session/load', { sessionId, cwd: project.root, mcpServers: [] });
  expect(said(later, 'user_message_chunk')).toBe('change itdo');
  expect(said(later, 'agent_message_chunk')).toContain('Left.Edited.');
  await later.say(sessionId, 'more');
  expect(model.requests.at(-1).text).toContain('Edited.');
});

test('cancel ends a prompt that waits for the model or for an approval', async () => {
  const project = makeProject();
  const write = call('write', { file_path: 'b.txt', content: 'x' });
  const model = await project.serve([{ text: 'Late.', delayMs: 100_000 }, write, 'Still here.']);
  const cancel = () => editor.agent.notify('session/cancel', { sessionId });
  const editor = await openEditor(project, () => new Promise(cancel));
  const sessionId = await editor.open();
  const first = editor.say(sessionId, 'one');
  await expect.poll(() => model.requests.length).toBe(1);
  await cancel();
  expect(await first).toEqual({ stopReason: 'cancelled' });
  expect(await editor.say(sessionId, 'two')).toEqual({ stopReason: 'cancelled' });
  expect(await editor.say(sessionId, 'three')).toEqual({ stopReason: 'end_turn' });
  expect(project.exists('b.txt')).toBe(false);
});

test("the editor's servers, mode and files are used, and faults come back as errors", async () => {
  const project = makeProject({ 'my notes.txt': 'linked words' });
  const model = await project.serve([call('mcp__s__a'), 'Done.', { status: 400, error: 'Bad request here.' }]);
  const editor = await openEditor(project);
  const sessionId = await editor.open([{ ...fixture(project, 's', { tools: [tool('a')] }), name: 's', env: [] }]);
  await editor.agent.request('session/set_mode', { sessionId, modeId: 'bypassPermissions' });
  const link = { type: 'resource_link', name: 'notes', uri: pathToFileURL(project.path('my notes.txt')).href };
  await editor.say(sessionId, 'see', link, {
    type: 'resource',
    resource: { uri: 'untitled:1', text: 'unsaved words' },
  });
  for (const words of ['linked words', 'unsaved words', 'fixture ran a'])
    expect(model.requests[1].text).toContain(words);
  await expect(editor.say(sessionId, 'fail')).rejects.toThrow('Bad request here');
  await expect(editor.say('absent', 'hi')).rejects.toThrow('no open session');
  await expect(editor.agent.request('session/new', { cwd: 'relative', mcpServers: [] })).rejects.toThrow('absolute');
});

test.each([
  ['trust', true],
  ['distrust', false],
])('the first prompt asks for trust, once, and the session keeps its id and mode: %s', async (choice, hookRuns) => {
  const hooks = { UserPromptSubmit: [{ hooks: [{ type: 'command', command: 'touch hooked' }] }] };
  const project = makeProject({ '.claude/settings.json': { hooks } });
  await project.serve([call('write', { file_path: 'b.txt', content: 'x' }), 'One.', 'Two.']);
  const asked = [];
  const editor = await openEditor(project, ({ toolCall }) => asked.push(toolCall.title) && choice);
  const sessionId = await editor.open();
  await editor.agent.request('session/set_mode', { sessionId, modeId: 'acceptEdits' });
  await editor.say(sessionId, 'first');
  expect([project.exists('hooked'), project.exists('b.txt')]).toEqual([hookRuns, true]);
  await editor.agent.request('session/load', { sessionId, cwd: project.root, mcpServers: [] });
  await editor.say(sessionId, 'second');
  expect(said(editor, 'user_message_chunk')).toBe('first');
  expect(asked).toEqual(['Trust this project?']);
});

test("a command's output shows while it runs, a choice is asked, and /clear is refused", async () => {
  const project = makeProject();
  await project.serve([call('bash', { command: 'echo early; until [ -e go ]; do sleep 0.05; done' }), 'Done.']);
  const editor = await openEditor(project, ({ toolCall }) => (toolCall.kind === 'execute' ? 'once' : 'high'));
  const sessionId = await editor.open();
  const running = editor.say(sessionId, 'run');
  await expect.poll(() => editor.updatesOf('tool_call_update')[0]?.content[0].content.text).toContain('early');
  project.write('go', '');
  await running;
  await editor.say(sessionId, '/effort');
  expect(said(editor, 'agent_message_chunk')).toContain('The effort is high');
  await expect(editor.say(sessionId, '/clear')).rejects.toThrow('another thread');
});
