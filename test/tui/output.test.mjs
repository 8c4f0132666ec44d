import { expect, test } from 'vitest';
import { BYPASS, call } from '../support/project.mjs';
import { gated, start } from './start.mjs';

const CLEARS = ['\x1b[2J', '\x1b[3J', '\x1bc', '\x1b[H'];
const numbered = (word, from, count) =>
  Array.from({ length: count }, (_, n) => `${word} ${String(from + n).padStart(3, '0')}`);
const clearsIn = (tui) => CLEARS.filter((clear) => tui.raw.includes(clear));

test('emphasis opens and closes beside punctuation of any script', async () => {
  const { tui } = await start(['«**"a"**» —**(b)**… 🎉*`c`*。 d**"e"** Done.']);
  await tui.submit('go');
  await tui.waitFor('«"a"» —(b)… 🎉c。 d**"e"** Done.');
});

test('a long stream, two resizes and a tall diff leave each line once, and never clear the screen', async () => {
  const lines = numbered('line', 0, 400);
  const part = (from, to) => ({ text: `${lines.slice(from, to).join('\n')}\n`, chunk: 27, chunkMs: 2 });
  const prose = 'word '.repeat(20).trim();
  // The scripted stream falls silent at each resize, as bytes in flight would meet a window of another size.
  const [narrow, wide] = [
    gated({ ...part(150, 300), text: `${part(150, 300).text}${prose}\n` }),
    gated(part(300, 400)),
  ];
  const look = { calls: [call('glob', { pattern: '*' })] };
  const write = { calls: [call('write', { file_path: 'tall.txt', content: numbered('row', 0, 300).join('\n') })] };
  const script = [
    { ...part(0, 150), ...look },
    async () => ({ ...(await narrow.reply()), calls: [call('glob', { pattern: '*.md' })] }),
    async () => ({ ...(await wide.reply()), ...write }),
    'Finished.',
  ];
  const { tui } = await start(script, { columns: 120, rows: 20, env: { CI: 'true' } });
  await tui.submit('go');
  for (const [last, columns, next] of [
    ['line 149', 50, narrow],
    ['line 299', 120, wide],
  ]) {
    await tui.waitFor(new RegExp(`${last}[^●]*Searched 1 pattern`));
    await tui.submit('/pause');
    await tui.waitFor('Paused');
    tui.resize(columns);
    await tui.waitFor(new RegExp(`^─{${columns}}\n\\S`, 'm'), tui.screen);
    tui.press('enter');
    next.release();
  }
  await tui.waitFor(/row 000.*of 301.*1\. Yes, once.*4\. No/s, tui.screen);
  expect(tui.screen().split('\n')[0]).not.toContain('──');
  tui.press('pagedown');
  await tui.waitFor(() => !tui.screen().includes('row 000') && tui.screen().includes('Yes, once'));
  tui.press('enter');
  await tui.waitFor('Finished.');
  await tui.idle();

  expect(tui.lines().filter((line) => line.startsWith('line '))).toEqual(lines);
  expect(tui.lines().filter((line) => line.includes('row 000'))).toHaveLength(1);
  expect(tui.lines().filter((line) => line.startsWith('word'))).toEqual([prose.slice(0, 49), prose.slice(0, 49)]);
  expect(tui.lines().filter((line) => line.includes('──'))).toHaveLength(2);
  expect(clearsIn(tui)).toEqual([]);
});

test('a long command copies as one line, escapes do nothing, and NO_COLOR holds', async () => {
  const command = `echo ${'argument '.repeat(22)}end`;
  const script = [
    call('bash', { command: String.raw`printf 'a\033[2J\033]0;owned\007b\n'` }),
    { text: `Run\x1b[2J this:\n\n\`\`\`sh\n${command}\n\`\`\`\nDone.`, chunk: 5 },
  ];
  const { tui } = await start(script, { args: BYPASS, env: { NO_COLOR: '1' } });
  await tui.submit('go');
  await tui.waitFor('Done.');
  expect(tui.lines()).toEqual(expect.arrayContaining([command, '    ab', 'Run this:']));
  expect(clearsIn(tui)).toEqual([]);
  expect(tui.raw).not.toContain('\x1b]0;owned');
  expect(tui.raw.split('\x1b').filter((sequence) => /^\[[349]\d[\d;]*m/.test(sequence))).toEqual([]);
});

test('a long script is folded, and Ctrl+O has all of it and of a burst of output', async () => {
  const command = `${numbered(': step', 0, 30).join('\n')}\nseq 100001 109000`;
  const { tui } = await start([call('bash', { command }), 'Ran.'], { args: BYPASS });
  await tui.submit('go');
  await tui.waitFor(/: step 004\n… 26 more lines \(ctrl\+o\) {2}exit 0.*8,?995 earlier lines.*Ran\./s);
  tui.press('ctrl+o');
  await tui.waitFor('Transcript');
  tui.type('/100001\r');
  await tui.waitFor(/: step 029\n.*\n {4}100001\n/, tui.screen);
});

test('a running command shows its last lines, and Esc stops it and keeps the draft', async () => {
  const { tui } = await start([call('bash', { command: 'seq 101 130; sleep 600' })], { args: BYPASS });
  await tui.submit('go');
  await tui.waitFor(/sleep 600.*\n {4}126\n(.*\n){3} {4}130\n\n── . Running seq/);
  tui.type('my draft');
  await tui.waitFor('> my draft');
  tui.press('escape');
  await tui.waitFor(/✗ seq.* {4}130\n.*Stopped\..*> my draft/s);
});

test('Ctrl+O shows all output, scrolls, searches and leaves the scrollback as it was', async () => {
  const { tui } = await start([call('bash', { command: 'seq 1001 1100' }), 'Counted.'], { args: BYPASS });
  await tui.submit('go');
  await tui.waitFor(/95 earlier lines.*Counted\./s);
  await tui.idle();
  const before = tui.text();
  tui.press('ctrl+o');
  await tui.waitFor('Transcript');
  tui.press('wheelup');
  await tui.waitFor(() => !tui.screen().includes('Counted.'));
  tui.type('/1017\r');
  await tui.waitFor(/1016\n {4}1017.*1 of 1/s);
  tui.press('q');
  await tui.waitFor(() => tui.text() === before);
  expect(tui.emulator.modes.mouseTrackingMode).toBe('none');
});

test('a narrow window cuts long rows short and drops status fields', async () => {
  const reply = {
    reasoning: 'Think about it. '.repeat(9),
    calls: [call('bash', { command: `echo ${'東京 wide '.repeat(9)}; sleep 600` })],
  };
  const { tui } = await start([reply], { args: BYPASS, columns: 40, git: true });
  await tui.submit('go');
  await tui.waitFor(
    /Thought: Think.*… \(ctrl\+o\)\n○ echo 東京.*….*\n {4}東京.*…\n\n── . Running.*… · \d+s · esc to stop/,
  );
  expect(tui.screen().split('\n').at(-1)).toMatch(/^bypassPermissions · [\w-]+ +\?$/);
});

test('todos, a sub-agent and a retry each have their live lines', async () => {
  const helper = gated('Found.');
  const todos = [
    { text: 'Look', status: 'completed' },
    { text: 'Mend', status: 'in_progress' },
  ];
  const script = [
    call('todo', { todos }),
    call('agent', { prompt: 'Survey the code' }),
    helper.reply,
    { status: 529, headers: { 'retry-after': '20' } },
  ];
  const { tui } = await start(script, { args: BYPASS });
  await tui.submit('go');
  await tui.waitFor(/○ .*Survey the code.*\n\n {2}✓ Look\n {2}◐ Mend\n──/);
  helper.release();
  await tui.waitFor(/! .*529.*Retrying in \d+s, attempt \d/s);
});

test('Ctrl+B sends the running command to the background', async () => {
  const { tui } = await start([call('bash', { command: 'echo $((6*7)); sleep 600' }), 'Carrying on.'], {
    args: BYPASS,
  });
  await tui.submit('go');
  await tui.waitFor('    42');
  tui.press('ctrl+b');
  await tui.waitFor(/in the background.*Carrying on\..*1 task/s);
  await tui.submit('/exit');
  await tui.exited;
});

test('a key writes the same bytes after a long transcript as in an empty one', async () => {
  const { tui } = await start([`${numbered('line', 0, 5000).join('\n')}\nThe end.`]);
  const bytesOfKey = async () => {
    tui.type('a');
    await tui.waitFor('> a\n', tui.screen);
    const from = tui.raw.length;
    tui.type('b');
    await tui.waitFor('> ab\n', tui.screen);
    return tui.raw.slice(from);
  };
  const empty = await bytesOfKey();
  tui.press('enter');
  await tui.waitFor('The end.', tui.screen);
  await tui.idle();
  expect(await bytesOfKey()).toBe(empty);
});
