import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { call, makeProject } from '../support/project.mjs';
import { openTerminal } from '../support/terminal.mjs';
import { gated, lastAsked, start } from './start.mjs';

const touch = call('bash', { command: 'touch made' });
const resultOf = (model) => model.requests[1].results[0].text;

test('a modal that opens mid-sentence takes no key', async () => {
  const first = gated(touch);
  const { project, model, tui } = await start([first.reply, 'Understood.']);
  await tui.submit('go');
  await tui.waitFor('esc to stop');
  tui.type('y');
  await tui.waitFor('> y');
  first.release();
  await tui.waitFor('tab to answer');
  for (const key of 'es 1 and also') {
    tui.type(key);
    await sleep(40);
  }
  await tui.waitFor('> yes 1 and also');
  tui.press('enter');
  await tui.waitFor('esc to decline');
  tui.press('escape');
  await tui.waitFor('Understood.');
  expect(project.exists('made')).toBe(false);
  expect(lastAsked(model)).toContain('yes 1 and also');
});

test('a refusal carries the note, and hidden characters in the command are spelled out', async () => {
  const { model, tui } = await start([call('bash', { command: 'touch a\u202eb\x1b[2K\rc' }), 'Fine.']);
  await tui.submit('go');
  await tui.waitFor(/touch a<U\+202E>b<U\+001B>\[2K<U\+000D>c.*esc to decline/s);
  tui.press('4');
  await tui.waitFor('enter to send');
  tui.type('use make\r');
  await tui.waitFor('Fine.');
  expect(resultOf(model)).toContain('They said: use make');
  expect(tui.text()).toContain('You declined: use make');
});

test("a refusal and a call's wrong arguments are worded for the person, also after a resume", async () => {
  const { project, tui } = await start([
    call('read', { nonsense: 'a' }),
    call('bash', { command: 'touch a' }),
    'Fine.',
  ]);
  await tui.submit('go');
  await tui.waitFor('esc to decline');
  tui.press('escape');
  await tui.waitFor('Fine.');
  const resumed = openTerminal(project, ['-c']);
  await resumed.waitFor('Fine.');
  for (const text of [tui.text(), resumed.text()]) {
    expect(text).toMatch(/Invalid arguments for read.*You declined\./s);
    expect(text).not.toMatch(/schema|The user denied/);
  }
});

test('a long command copies from its modal as one line, also over a draft and after a resize', async () => {
  const command = `touch ${'argument '.repeat(22)}end`;
  const first = gated(call('bash', { command }));
  const { tui } = await start([first.reply, 'Fine.'], { rows: 40 });
  const copies = () => tui.lines().filter((line) => line.startsWith('touch argument'));
  await tui.submit('go');
  await tui.waitFor('esc to stop');
  tui.type('wait');
  await tui.waitFor('> wait');
  first.release();
  await tui.waitFor('tab to answer');
  tui.type('ing');
  await tui.waitFor('> waiting');
  expect(copies()).toEqual([command]);
  tui.resize(120);
  await tui.waitFor(/^─{120}$/m);
  tui.press('tab', 'down');
  await tui.waitFor(/› [24]\./);
  expect(copies()).toEqual([command]);
  expect(tui.text()).toMatch(/> go\n\n── Run this command/);
});

test('an edit that is amended in the editor is applied as amended', async () => {
  const script = [call('write', { file_path: 'a.txt', content: 'theirs\n' }), 'Noted.'];
  const files = { '~/edit.sh': 'echo mine > "$1"' };
  const { project, model, tui } = await start(script, { files, env: { EDITOR: 'sh ~/edit.sh' } });
  await tui.submit('go');
  await tui.waitFor('e to amend');
  tui.press('e');
  await tui.waitFor('Noted.');
  expect(project.read('a.txt')).toBe('mine\n');
  expect(resultOf(model)).toContain('mine');
});

test("the model's question is answered from a list or in one's own words", async () => {
  const ask = call('tool_call', { name: 'ask_user', input: { question: 'Which tool?', options: ['npm', 'pnpm'] } });
  const { model, tui } = await start([ask, 'One.', ask, 'Two.']);
  await tui.submit('go');
  await tui.waitFor(/Which tool\?.*esc to cancel/s);
  expect(tui.raw).toContain('\x07');
  expect(tui.raw).toContain('\x1b]0;? waiting');
  tui.press('down', 'enter');
  await tui.waitFor('One.');
  await tui.submit('again');
  await tui.waitFor('esc to cancel');
  tui.press('3');
  await tui.waitFor('enter to send');
  tui.type('yarn\r');
  await tui.waitFor('Two.');
  expect(model.requests[3].results.map(({ text }) => text)).toEqual([
    expect.stringContaining('pnpm'),
    expect.stringContaining('yarn'),
  ]);
});

test('Esc Esc opens the rewind picker, and the request comes back into the draft', async () => {
  const { tui } = await start(['Hello there.']);
  await tui.submit('first request');
  await tui.waitFor('Hello there.');
  await tui.idle();
  tui.press('escape', 'escape');
  for (let shown = ''; !/^> first request\n─/m.test(tui.screen()); ) {
    await tui.waitFor(() => tui.screen() !== shown);
    shown = tui.screen();
    if (shown.includes('esc to cancel')) tui.press('enter');
  }
  expect(tui.screen()).not.toContain('esc to cancel');
});

test('a question about trust comes before the agent is ready, and the first message waits for it', async () => {
  const project = makeProject({ '.tongs/settings.json': { permissions: { allow: ['Bash(make *)'] } } });
  await project.serve(['Started.']);
  const tui = openTerminal(project, ['hello']);
  await tui.waitFor(/trust.*esc to cancel/is);
  tui.press('escape');
  await tui.waitFor(/> hello\n\nStarted\./);
});

test('a theme chosen in /settings applies at once and is saved', async () => {
  const { project, tui } = await start([]);
  await tui.submit('/settings');
  await tui.waitFor(/3\. Theme.*esc to cancel/s);
  tui.press('3');
  await tui.waitFor(/\d\. light/);
  expect(tui.raw).not.toContain('\x1b[38;5;25m');
  tui.press(tui.screen().match(/(\d)\. light/)[1]);
  await tui.waitFor('\x1b[38;5;25m', () => tui.raw);
  expect(JSON.parse(project.read('~/.tongs/settings.json'))).toMatchObject({ theme: 'light' });
});

test('accepting a plan leaves plan mode', async () => {
  const plan = call('tool_call', { name: 'present_plan', input: { plan: '1. Mend **add**' } });
  const { tui } = await start([plan, 'Starting.'], { args: ['--permission-mode', 'plan'] });
  await tui.submit('go');
  await tui.waitFor(/1\. Mend add.*esc to cancel/s);
  tui.press('enter');
  await tui.waitFor(/Starting\..*\n(default|acceptEdits|auto) ·/s);
});
