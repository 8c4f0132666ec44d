// The built `tongs` in a real pseudo-terminal, read through a terminal emulator. Benchmarks use it too.
import { setTimeout as sleep } from 'node:timers/promises';
import pty from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { TONGS } from './scratch.mjs';

const TIMEOUT_MS = 30_000;

export const KEYS = {
  enter: '\r',
  'alt+enter': '\x1b\r',
  'shift+enter': '\x1b[13;2u',
  escape: '\x1b',
  tab: '\t',
  'shift+tab': '\x1b[Z',
  backspace: '\x7f',
  up: '\x1b[A',
  down: '\x1b[B',
  right: '\x1b[C',
  left: '\x1b[D',
  'alt+up': '\x1b[1;3A',
  pageup: '\x1b[5~',
  pagedown: '\x1b[6~',
  wheelup: '\x1b[<64;1;1M',
};

const bytesOf = (key) => KEYS[key] ?? (key.startsWith('ctrl+') ? String.fromCharCode(key.charCodeAt(5) & 31) : key);

/**
 * Starts tongs in a scratch project, and ends it when the project is cleaned up. `command` runs another program
 * instead, such as a shell. The usual steps are `await tui.submit('text')`, `await tui.waitFor('Yes, once')` and
 * `tui.press('enter')`.
 */
export function openTerminal(project, args = [], { columns = 80, rows = 24, env, command } = {}) {
  const emulator = new xterm.Terminal({ cols: columns, rows, scrollback: 20_000, allowProposedApi: true });
  const [program, ...programArgs] = command ?? [process.execPath, TONGS, ...args];
  const child = pty.spawn(program, programArgs, {
    name: 'xterm-256color',
    cols: columns,
    rows,
    cwd: project.root,
    env: { ...project.env, ...env },
  });
  let running = true;
  emulator.onData((reply) => running && child.write(reply));

  /** The lines from row `from` on. Rows that the terminal wrapped are joined, as they are when copied. */
  function linesFrom(from) {
    const { active } = emulator.buffer;
    const lines = [];
    for (let y = from; y < active.length; y++) {
      const row = active.getLine(y);
      const text = row.translateToString(!active.getLine(y + 1)?.isWrapped);
      if (row.isWrapped && lines.length) lines[lines.length - 1] += text;
      else lines.push(text);
    }
    return lines.map((line) => line.trimEnd());
  }

  const tui = {
    child,
    emulator,
    /** Every byte that the program has written. */
    raw: '',
    /** Resolves to `{ exitCode, signal }` once all output is on the screen. */
    exited: new Promise((resolve) => {
      child.onExit((exit) => {
        running = false;
        emulator.write('', () => resolve(exit));
      });
    }),
    /** The scrollback and the window. */
    lines: () => linesFrom(0),
    text: () => linesFrom(0).join('\n').trimEnd(),
    /** Only the window. */
    screen: () => linesFrom(emulator.buffer.active.baseY).join('\n').trimEnd(),
    cursor: () => ({ x: emulator.buffer.active.cursorX, y: emulator.buffer.active.cursorY }),
    type: (text) => child.write(text),
    paste: (text) => child.write(`\x1b[200~${text}\x1b[201~`),
    /** Takes names from `KEYS`, `ctrl+LETTER` or a character. */
    press: (...keys) => child.write(keys.map(bytesOf).join('')),

    /** Waits until the text holds a string or matches a pattern, or until a function returns true. */
    async waitFor(wanted, read = tui.text) {
      const holds = () =>
        typeof wanted === 'function' ? wanted() : wanted.test ? wanted.test(read()) : read().includes(wanted);
      for (const deadline = Date.now() + TIMEOUT_MS; !holds(); await sleep(10)) {
        if (Date.now() > deadline) throw new Error(`The terminal never showed ${wanted}. It shows:\n${tui.screen()}`);
      }
    },

    /** Waits until the agent has started and nothing is running. */
    idle: () => tui.waitFor(/^─+\n> ?.*\n(?: {2}.*\n)*─+\n\S.* \?$/m, tui.screen),

    /** Types one line into the prompt and sends it. */
    async submit(text) {
      await tui.waitFor(/^>.*\n─+$/m, tui.screen);
      child.write(`${text}\r`);
    },

    resize(newColumns, newRows = emulator.rows) {
      emulator.resize(newColumns, newRows);
      child.resize(newColumns, newRows);
    },
  };
  child.onData((data) => {
    tui.raw += data;
    emulator.write(data);
  });
  project.onCleanUp(() => {
    if (running) child.kill('SIGKILL');
    return tui.exited;
  });
  return tui;
}
