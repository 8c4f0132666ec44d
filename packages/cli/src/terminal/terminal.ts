import { oneLine } from './inert.ts';
import { KeyDecoder, type TerminalInput } from './keys.ts';

export interface Size {
  columns: number;
  rows: number;
}

/** How long a lone Esc or an unmarked paste waits for more. */
const SETTLE_MS = 30;

// Bracketed paste, focus reports, the kitty protocol's unambiguous keys with their place on a Latin layout, and the title stack.
const MODES_ON = '\x1b[?2004h\x1b[?1004h\x1b[>1u\x1b[=4;2u\x1b[22;0t';
const MODES_OFF = '\x1b[23;0t\x1b[<u\x1b[?1004l\x1b[?2004l\x1b[?25h';
// The alternate screen, with the mouse.
const FULL_SCREEN_ON = '\x1b[?1049h\x1b[H\x1b[?1000h\x1b[?1006h';
const FULL_SCREEN_OFF = '\x1b[?1006l\x1b[?1000l\x1b[?1049l';
// The background colour, and which terminal this is.
const QUERIES = '\x1b]11;?\x1b\\\x1b[>c';

/** Rings the bell and, in terminals that can, shows a desktop notification. */
export const notification = (text: string): string => `\x1b]9;${oneLine(text)}\x1b\\\x07`;

/** Owns the terminal's modes, and gives them back however the process ends. */
export class Terminal {
  #held = false;
  #fullScreen = false;
  #title = '';

  constructor(onInput: (inputs: TerminalInput[]) => void, onResize: () => void) {
    const decoder = new KeyDecoder();
    let timer: NodeJS.Timeout | undefined;
    process.stdin.setEncoding('utf8').on('data', (chunk: string) => {
      if (!this.#held) return;
      clearTimeout(timer);
      onInput(decoder.push(chunk));
      // The immediate lets input that arrived while the process was busy be read first.
      const settle = (): void => void setImmediate(() => decoder.undecided && onInput(decoder.flush()));
      if (decoder.undecided) timer = setTimeout(settle, SETTLE_MS);
    });
    // A terminal that has hung up fails every call. The hang-up signal ends the program.
    for (const stream of [process.stdin, process.stdout]) stream.on('error', () => {});
    process.stdout.on('resize', onResize);
    process.on('exit', () => this.release());
    this.hold();
    this.write(QUERIES);
  }

  get size(): Size {
    return { columns: process.stdout.columns || 80, rows: process.stdout.rows || 24 };
  }

  get held(): boolean {
    return this.#held;
  }

  readonly write = (text: string): void => void process.stdout.write(text);

  hold(): void {
    this.#held = true;
    this.#title = '';
    process.stdin.setRawMode(true).resume();
    this.write(MODES_ON);
  }

  release(): void {
    if (!this.#held) return;
    this.setFullScreen(false);
    this.#held = false;
    this.write(MODES_OFF);
    process.stdin.setRawMode(false).pause();
  }

  setFullScreen(on: boolean): void {
    if (on !== this.#fullScreen) this.write(on ? FULL_SCREEN_ON : FULL_SCREEN_OFF);
    this.#fullScreen = on;
  }

  setTitle(title: string): void {
    if (title !== this.#title) this.write(`\x1b]0;${oneLine(title)}\x1b\\`);
    this.#title = title;
  }

  notify(text: string): void {
    this.write(notification(text));
  }
}
