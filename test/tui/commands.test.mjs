import { expect, test } from 'vitest';
import { BYPASS, call, makeProject } from '../support/project.mjs';
import { openTerminal } from '../support/terminal.mjs';
import { gated, lastAsked, start } from './start.mjs';

test('the first line, the effort, and the commands that people know from elsewhere', async () => {
  const script = [call('read', { file_path: '../home/notes/a.txt' }), 'Read it.', 'It is the proxy.'];
  const { model, tui } = await start(script, { files: { '~/notes/a.txt': 'kept elsewhere\n' }, columns: 120 });
  expect(tui.lines()[0]).toMatch(/^tongs \d+\.\d+\.\d+ · \S+\/project · \S+$/);
  const answers = {
    '/effort high': /· high effort ·/,
    '/status': /Version: tongs \d.*Mode: default/s,
    '/skills': /\/commit +│ built-in/,
    '/modle': 'Unknown command /modle. Did you mean /model?',
    '/add-dir ~/nowhere': '~/nowhere is not a folder',
    '/add-dir ~/notes': /now counts\s+as\s+part/,
    'read my notes': 'Read it.',
    '/usage': /cache/i,
    '/new': 'This is a new conversation.',
    '/health returns 500, why?': 'It is the proxy.',
  };
  for (const [line, answer] of Object.entries(answers)) {
    await tui.submit(line);
    await tui.waitFor(answer);
    await tui.idle();
  }
  expect(model.requests[1].text).toContain('kept elsewhere');
  expect(lastAsked(model)).toContain('/health returns 500, why?');
  expect(model.requests[2].text).not.toContain('read my notes');
});

test('what is queued is told apart, and a rebound key stops the work and sends the draft instead', async () => {
  const files = { '~/.tongs/settings.json': { keys: { redirect: 'Control+X' } } };
  const { model, tui } = await start([gated('Never.').reply, gated('Never.').reply, 'Redirected.'], { files });
  await tui.submit('first');
  await tui.waitFor(() => model.requests.length === 1);
  tui.type('sooner\rlater\x1b\r/undo \r');
  await tui.waitFor(/steering queued: sooner\n.*follow-up queued: later\n.*command queued: \/undo/);
  tui.press('escape');
  await tui.waitFor(/Not run: \/undo.*> sooner\n {2}later\n/s);
  await tui.idle();
  tui.press('enter');
  await tui.waitFor(() => model.requests.length === 2);
  tui.type('this instead');
  tui.press('ctrl+x');
  await tui.waitFor('Redirected.');
  expect(lastAsked(model)).toContain('this instead');
});

test.each([
  [{ send: 'x' }, 'not a key that can be bound'],
  [{ send: 'f2', queue: 'F2' }, 'bound twice'],
])('the keys %j are refused', async (keys, cause) => {
  const { code, stderr } = await makeProject({ '~/.tongs/settings.json': { keys } }).run(['-p', 'hi']);
  expect([code, stderr]).toEqual([1, expect.stringContaining(cause)]);
});

test("the person's own command has their aliases, and takes their answers", async () => {
  const files = { 'a.txt': 'one\n', '~/.bashrc': "alias mk='echo made $((6 * 7))'\n" };
  const { project, model, tui } = await start(['Seen.'], { files, git: true });
  await tui.submit('!mk');
  await tui.waitFor(/● !mk {2}exit 0.*\n {4}made 42/);
  project.write('a.txt', 'two\n');
  await tui.idle();
  await tui.submit('!git add -p');
  await tui.waitFor(/Stage this hunk.*Enter answers the command/s);
  tui.type('y\r');
  await tui.waitFor('● !git add -p  exit 0');
  expect(project.git('status', '--short')).toBe('M  a.txt\n');
  await tui.idle();
  await tui.submit('and?');
  await tui.waitFor('Seen.');
  expect(model.requests[0].text).toContain('made 42');
});

test('a resumed transcript has the plan and the commands as they were, and names the mode', async () => {
  const script = [
    call('tool_call', { name: 'present_plan', input: { plan: 'Mend the adder' } }),
    call('bash', { command: 'sleep 600', run_in_background: true }),
    'Started.',
  ];
  const { project, tui } = await start(script, { args: ['--permission-mode', 'plan'], rows: 40 });
  await tui.submit('go');
  await tui.waitFor(/Mend the adder.*esc to cancel/s);
  tui.press(tui.screen().match(/(\d)\. Yes, in acceptEdits/)[1]);
  await tui.waitFor(/Started\.|Run this command\?.*enter to choose/s);
  if (!tui.text().includes('Started.')) tui.press('enter');
  await tui.waitFor('Started.');
  await tui.idle();
  await tui.submit('!echo $((6 * 7))');
  await tui.waitFor('    42');
  await tui.idle();
  await tui.submit('/exit');
  await tui.exited;

  const later = openTerminal(project, ['-c'], { rows: 40 });
  await later.waitFor(/Mend the adder.*● sleep 600 {2}in the background as t1\n\nStarted\..*● !echo .*\n {4}42/s);
  await later.waitFor(/ {4}42\n! This conversation was in acceptEdits mode, and goes on in default/);
  expect(later.text()).not.toContain('task_output');
  await later.submit('/export notes.md');
  await later.waitFor(() => project.exists('notes.md') && project.read('notes.md').includes('Mend the adder'));
});

test("a command's result shows above a package manager's notices", async () => {
  const command = 'seq 20; echo "  12 passing"; for n in 1 2 3 4 5 6; do echo "npm notice $n"; done';
  const { tui } = await start([call('bash', { command }), 'Fine.'], { args: BYPASS });
  await tui.submit('test');
  await tui.waitFor(/20\n {6}12 passing\n\nFine\./);
});

test('Shift+Tab changes the mode while a question is open', async () => {
  const { tui } = await start([call('write', { file_path: 'a.txt', content: 'a\n' }), 'Written.']);
  await tui.submit('go');
  await tui.waitFor('enter to choose');
  tui.press('shift+tab');
  await tui.waitFor(/Yes, once.*acceptEdits mode/s);
});

test("a password for the person's own command is neither shown nor kept", async () => {
  const { project, tui } = await start([]);
  await tui.submit('!read -sp "Password: " word; echo "got $(printf %s "$word" | wc -c)"');
  await tui.waitFor('Enter answers the command');
  tui.type('hunter');
  await tui.waitFor('> ••••••');
  tui.press('enter');
  await tui.waitFor(/got +6/);
  await tui.idle();
  expect(tui.raw + project.read('~/.tongs/history.jsonl')).not.toContain('hunter');
});

test("a commit's files can be unticked, and its message edited", async () => {
  const script = [
    { calls: ['a.txt', 'b.txt'].map((file_path) => call('write', { file_path, content: 'new\n' })) },
    'Written.',
    call('tool_call', { name: 'commit', input: { message: 'Add both' } }),
    'Committed.',
  ];
  const options = { git: true, args: ['--permission-mode', 'acceptEdits'], env: { EDITOR: 'echo "Add one" >' } };
  const { project, tui } = await start(script, options);
  await tui.submit('go');
  await tui.waitFor('Written.');
  await tui.idle();
  await tui.submit('/commit');
  await tui.waitFor(/\[x\] . a\.txt.*Add both.*to untick files/s);
  tui.press('up', ' ');
  await tui.waitFor(/\[ \] . b\.txt/);
  tui.press('e');
  await tui.waitFor(/\[ \] . b\.txt.*Add one.*1\. Yes/s, tui.screen);
  tui.press('1');
  await tui.waitFor('Committed.');
  expect(project.git('show', '--format=%s', '--name-only')).toBe('Add one\n\na.txt\n');
});

test('a /commit that the model only talks about says that it made none, and a bare "exit" leaves', async () => {
  const { project, tui } = await start(['Add a greeting'], { files: { a: '1' }, git: true });
  project.write('a', '2');
  await tui.submit('/commit --all');
  await tui.waitFor('No commit was made.');
  await tui.idle();
  await tui.submit('exit');
  await tui.waitFor('Resume with');
});

test("a sub-agent's command shows if it changed files, and a resume says that a kill cut a call off", async () => {
  const { project, tui } = await start(
    [
      call('agent', { prompt: 'Make it' }),
      call('bash', { command: 'echo quiet' }),
      call('bash', { command: 'touch made' }),
      'Made.',
      call('bash', { command: 'kill -9 $PPID' }),
    ],
    { args: BYPASS },
  );
  await tui.submit('go');
  await tui.waitFor(/› touch made .*\n {4}changed 1 file/);
  await tui.exited;
  expect(tui.text()).not.toContain('› echo quiet');
  await openTerminal(project, ['-c']).waitFor('The last request was cut off');
});
