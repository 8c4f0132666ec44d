import type { FileDiff } from '@tongs/foundation';
import { pad, wrapCode } from '../../terminal/layout.ts';
import { colour, type Paint } from '../../terminal/style.ts';
import { type DiffLine, Hunk } from './hunk.ts';

interface DiffOptions {
  columns: number;
  /** Makes a file's text safe to draw. */
  clean: Paint;
  /** Lines of the diff after this many are left out. */
  limit?: number;
}

/** Colouring takes a tenth of a millisecond a line, and a key must not wait for thousands. */
const COLOURED_LINES = 1000;

export function diffCounts(files: Pick<FileDiff, 'added' | 'removed'>[]): string {
  const total = (side: 'added' | 'removed'): number => files.reduce((sum, file) => sum + file[side], 0);
  return `${colour.good(`+${total('added')}`)} ${colour.bad(`-${total('removed')}`)}`;
}

export const diffLength = (file: FileDiff): number => file.hunks.reduce((sum, hunk) => sum + hunk.lines.length, 0);

/** The width of the file's highest line number. */
export function digitsOf({ hunks }: FileDiff): number {
  const last = hunks.at(-1);
  return String(last ? Math.max(last.oldStart, last.newStart) + last.lines.length : 0).length;
}

interface LineLook {
  columns: number;
  digits: number;
  /** Default: a removed line's old number, and the new one of the others. */
  side?: 'before' | 'after';
  /** A new file is all additions, which a wash would only make harder to read. */
  unwashed?: boolean;
}

/** One numbered line, wrapped, on the wash of its sign. */
export function lineRows(hunk: Hunk, index: number, { columns, digits, side, unwashed }: LineLook): string[] {
  const line = hunk.lines[index] as DiffLine;
  const { sign } = line;
  const number = line[side ?? (sign === '-' ? 'before' : 'after')];
  const paint = sign === '+' ? colour.good : sign === '-' ? colour.bad : colour.muted;
  const wash = sign === ' ' || unwashed ? undefined : sign === '+' ? colour.addedLine : colour.removedLine;
  const room = columns - digits - 3;
  return wrapCode(hunk.paint(index), room).map((code, y) => {
    const gutter = y ? ' '.repeat(digits + 3) : paint(`${String(number).padStart(digits)} ${sign} `);
    return wash ? wash(gutter + pad(code, room)) : gutter + code;
  });
}

export function renderDiff(
  file: FileDiff,
  { columns, clean, limit = Number.POSITIVE_INFINITY }: DiffOptions,
): string[] {
  const look = { columns: columns - 2, digits: digitsOf(file) + 1, unwashed: file.change === 'create' };
  const rows: string[] = [];
  let shown = 0;
  for (const source of file.hunks) {
    if (shown >= limit) break;
    if (rows.length) rows.push(colour.muted('…'.padStart(look.digits + 2)));
    const [coloured, plain] = [file.path, ''].map((path) => new Hunk(source, path, clean)) as [Hunk, Hunk];
    for (let index = 0; index < plain.lines.length && shown < limit; index++, shown++)
      for (const row of lineRows(shown < COLOURED_LINES ? coloured : plain, index, look)) rows.push(`  ${row}`);
  }
  return rows;
}
