import { expect, test } from 'vitest';
import { makeProject } from '../support/project.mjs';
import { TONGS } from '../support/scratch.mjs';
import { openTerminal } from '../support/terminal.mjs';

// Writes the process id, turns SIGUSR2 into an uncaught error and SIGALRM into a warning, and makes one draft undrawable.
const PRELOAD = `require('node:fs').writeFileSync('pid', String(process.pid));
process.on('SIGUSR2', () => { throw new Error('planted'); });
process.on('SIGALRM', () => process.emitWarning('stray'));
const { replaceAll } = String.prototype;
String.prototype.replaceAll = function (from, to) {
  if (from === '\\t' && this.includes('undrawable')) throw new Error('planted');
  return replaceAll.call(this, from, to);
};`;

async function inShell({ served = true } = {}) {
  const project = makeProject({ 'preload.cjs': PRELOAD });
  if (served) await project.serve(['Hello.']);
  const script = '"$0" -r ./preload.cjs "$1" --model anthropic/claude-sonnet-5-6; echo "status $?"; stty -a';
  const tui = openTerminal(project, [], { command: ['/bin/sh', '-c', script, process.execPath, TONGS] });
  return { tui, signal: (name) => process.kill(Number(project.read('pid')), name) };
}

async function expectRestored(tui, status) {
  await tui.exited;
  expect(tui.text()).toContain(`status ${status}`);
  expect(tui.text()).toMatch(/ icanon .* echo /s);
  expect(tui.text()).not.toMatch(/──|\n +at /);
  expect(tui.emulator.buffer.active.type).toBe('normal');
  expect(tui.emulator.modes).toMatchObject({
    bracketedPasteMode: false,
    sendFocusMode: false,
    mouseTrackingMode: 'none',
  });
  expect(tui.raw.lastIndexOf('\x1b[?25h')).toBeGreaterThan(tui.raw.lastIndexOf('\x1b[?25l'));
  expect(tui.raw.lastIndexOf('\x1b[<u')).toBeGreaterThan(tui.raw.lastIndexOf('\x1b[>1u'));
}

test.each([
  ['/quit', 0, ({ tui }) => tui.submit('/quit')],
  ['Ctrl+C twice', 0, ({ tui }) => tui.press('ctrl+c', 'ctrl+c')],
  ['Ctrl+D', 0, ({ tui }) => tui.press('ctrl+d')],
  ['an uncaught error', 1, ({ signal }) => signal('SIGUSR2')],
  [
    'SIGTERM in the full-screen view',
    143,
    async ({ tui, signal }) => {
      tui.press('ctrl+o');
      await tui.waitFor('Transcript');
      signal('SIGTERM');
    },
  ],
])('the terminal is restored after %s', async (_way, status, leave) => {
  const shell = await inShell();
  await shell.tui.idle();
  await leave(shell);
  await expectRestored(shell.tui, status);
});

test('a warning from Node stays out of the prompt, and a crash still says how to resume', async () => {
  const { tui, signal } = await inShell();
  await tui.submit('hi');
  await tui.waitFor('Hello.');
  signal('SIGALRM');
  await tui.waitFor(/^! .*Warning: stray/m);
  await tui.idle();
  signal('SIGUSR2');
  await expectRestored(tui, 1);
  expect(tui.text()).toMatch(/Resume with: tongs -r .*planted/s);
});

test('a fault while drawing ends with its message, not with a blank prompt', async () => {
  const { tui } = await inShell();
  await tui.idle();
  tui.type('undrawable');
  await expectRestored(tui, 1);
  expect(tui.text()).toContain('planted');
});

test('a missing key is named, and the terminal is restored', async () => {
  const { tui } = await inShell({ served: false });
  await expectRestored(tui, 1);
  expect(tui.text()).toContain('ANTHROPIC_API_KEY');
});

test('Ctrl+Z suspends, and fg brings the draft back', async () => {
  const project = makeProject();
  await project.serve([]);
  const tui = openTerminal(project, [], { command: ['bash', '--norc', '-i'], env: { TONGS, PS1: '$ ' } });
  tui.type('node "$TONGS"\r');
  await tui.idle();
  tui.press('half a thought', 'ctrl+z');
  await tui.waitFor(/Stopped.*\n\$$/);
  expect(tui.text()).not.toContain('──');
  tui.type('fg\r');
  await tui.waitFor('> half a thought');
  tui.press('ctrl+c', 'ctrl+d');
  await tui.waitFor(/\n\$$/);
});

test('without a terminal, tongs points to -p', async () => {
  expect(await makeProject().run([])).toMatchObject({ code: 2, stderr: expect.stringContaining('tongs -p') });
});
