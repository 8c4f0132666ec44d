// Measuring, cutting and wrapping styled text by terminal cells.
import cliTruncate from 'cli-truncate';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';

export const widthOf: (text: string) => number = stringWidth;

export const expandTabs = (text: string): string => text.replaceAll('\t', '    ');

/** No cell takes more code units than this, escapes included, so the rest of a huge line need not be measured. */
const UNITS_PER_CELL = 40;

export function truncate(line: string, columns: number): string {
  const text = expandTabs(line.slice(0, Math.max(columns, 1) * UNITS_PER_CELL));
  return widthOf(text) <= columns ? text : cliTruncate(text, Math.max(columns, 1));
}

export const pad = (text: string, columns: number): string => text + ' '.repeat(Math.max(0, columns - widthOf(text)));

function wrapper(options: Parameters<typeof wrapAnsi>[2]) {
  return (text: string, columns: number): string[] =>
    expandTabs(text)
      .split('\n')
      .flatMap((line) => (widthOf(line) <= columns ? line : wrapAnsi(line, Math.max(columns, 2), options).split('\n')));
}

const wrapAtSpaces = wrapper({ hard: false });
/** Breaks between words, and no row is too wide. */
export const wrapWords = wrapper({ hard: true });
/** Breaks between words, and keeps every space. */
export const wrapCode = wrapper({ hard: true, trim: false });
/** Breaks at the edge and keeps every space. */
export const wrapCells = wrapper({ hard: true, wordWrap: false, trim: false });

/** Chinese and Japanese have no spaces to break at. */
const UNSPACED = /[\u3041-\u30ff\u4e00-\u9fff]/;

/** Breaks between words. A word wider than a row is left whole for the terminal to wrap, so it copies as one. */
export const wrapProse = (text: string, columns: number): string[] =>
  (UNSPACED.test(text) ? wrapWords : wrapAtSpaces)(text, columns);

/** Puts `first` before the first row, and as many spaces before the others. */
export function hang(first: string, rows: string[]): string[] {
  const indent = ' '.repeat(widthOf(first));
  return rows.map((row, index) => (index ? indent : first) + row);
}

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(value, most));
