import { widthOf } from './layout.ts';

export interface Point {
  x: number;
  y: number;
}

/** Rows that fit the window, and where the terminal's cursor belongs. Without one it is hidden. */
export interface Frame {
  rows: string[];
  /** The rows that are full and run on into the next. The terminal wraps them itself, so they copy as one line. */
  runOn?: number[];
  cursor?: Point;
}

/**
 * What narrowing the window does. Most terminals wrap long rows, and the cursor `follows` its text. In xterm.js, which
 * VS Code uses, it also `drifts` down by the rows that were added below it. xterm itself wraps `none`.
 */
export type Reflow = 'follows' | 'drifts' | 'none';

const BEGIN = '\x1b[?2026h\x1b[?25l';
const END = '\x1b[?2026l';
const ERASE_ROW = '\x1b[2K';
// From the second column, since tmux takes an erase from the top left corner for a clear and saves the screen.
const ERASE_FROM_ROW = `\r${ERASE_ROW}\x1b[C\x1b[J\r`;

/** Terminals differ on the width of emoji. A row that wrapped unexpectedly would leave a copy at every paint. */
const unwrapped = (row: string): string => (/[\u2600-\uffff]/.test(row) ? `\x1b[?7l${row}\x1b[?7h` : row);

const up = (rows: number): string => (rows > 0 ? `\x1b[${rows}A` : '');

const linesOf = (rows: string[], runOn: number[]): string[] =>
  rows.reduce<string[]>((lines, row, y) => {
    lines.push(y && runOn.includes(y - 1) ? lines.pop() + row : row);
    return lines;
  }, []);

/** Keeps a live frame at the end of the scrollback. It moves only relatively, and never clears the screen. */
export class Screen {
  readonly #write: (text: string) => void;
  #rows: string[] = [];
  #runOn: number[] = [];
  #cursor: Point | undefined;

  constructor(write: (text: string) => void) {
    this.#write = write;
  }

  /** Writes `finished` lines once, above the frame, and of the frame only the rows that changed. */
  paint({ rows, cursor, runOn = [] }: Frame, finished: string[] = []): void {
    const moved = cursor?.x !== this.#cursor?.x || cursor?.y !== this.#cursor?.y;
    const same = rows.length === this.#rows.length && rows.every((row, y) => row === this.#rows[y]);
    if (same && !moved && !finished.length) return;

    // Writing a row by itself would part it from the one that it continues.
    const wraps = runOn.length > 0 || this.#runOn.length > 0;
    const redraw = wraps || finished.length > 0 || rows.length < this.#rows.length || !this.#rows.length;
    let text = up(this.#cursor?.y ?? 0);
    if (redraw)
      text +=
        ERASE_FROM_ROW +
        [
          ...finished,
          ...linesOf(
            rows.map((row, y) => (runOn.includes(y - 1) ? row : unwrapped(row))),
            runOn,
          ),
        ].join('\r\n');
    else text += rows.map((row, y) => (row === this.#rows[y] ? '' : `\r${ERASE_ROW}${unwrapped(row)}`)).join('\r\n');
    // A hidden cursor rests on the first row, where reflow has the least effect on the way back to the top.
    text += `${up(rows.length - 1 - (cursor?.y ?? 0))}\x1b[${(cursor?.x ?? 0) + 1}G${cursor ? '\x1b[?25h' : ''}`;
    this.#rows = rows;
    this.#runOn = runOn;
    this.#cursor = cursor;
    this.#write(BEGIN + text + END);
  }

  /** Removes the frame. In a window that has become narrower, the terminal may have wrapped its rows anew. */
  erase(columns: number, reflow: Reflow = 'follows'): void {
    if (!this.#rows.length) return;
    const { x, y } = this.#cursor ?? { x: 0, y: 0 };
    const added = (from: number, to: number): number => {
      const rows = this.#rows.slice(from, to);
      const lines = linesOf(
        rows,
        this.#runOn.map((row) => row - from),
      );
      return lines.reduce((sum, line) => sum + Math.max(1, Math.ceil(widthOf(line) / columns)), -rows.length);
    };
    const displaced = {
      follows: added(0, y) + Math.floor(x / columns),
      drifts: added(0, y) + added(y + 1, this.#rows.length),
      none: 0,
    }[reflow];
    this.#write(up(y + displaced) + ERASE_FROM_ROW);
    this.#rows = [];
    this.#cursor = undefined;
  }
}
