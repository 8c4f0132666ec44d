import { expandTabs, widthOf } from '../../terminal/layout.ts';
import type { Point } from '../../terminal/screen.ts';
import { segmenter } from '../../terminal/segmenter.ts';

/** The part of the text that one row of the screen shows. */
export interface Row {
  start: number;
  end: number;
}

const cells = (text: string): number => widthOf(expandTabs(text));

/** Wraps after a space where it can. Every character is in one row, so that the cursor can reach it. */
export function rowsOf(text: string, columns: number): Row[] {
  const rows: Row[] = [];
  let offset = 0;
  for (const line of text.split('\n')) {
    let [start, afterSpace, used] = [0, 0, 0];
    for (const { segment, index } of cells(line) > columns ? segmenter.segment(line) : []) {
      const width = cells(segment);
      while (used + width > columns && index > start) {
        const end = afterSpace > start ? afterSpace : index;
        rows.push({ start: offset + start, end: offset + end });
        start = end;
        used = cells(line.slice(start, index));
      }
      used += width;
      if (segment === ' ') afterSpace = index + 1;
    }
    rows.push({ start: offset + start, end: offset + line.length });
    offset += line.length + 1;
  }
  return rows;
}

export function pointOf(text: string, rows: Row[], cursor: number): Point {
  const y = rows.findLastIndex((row) => row.start <= cursor);
  return { x: cells(text.slice(rows[y]?.start, cursor)), y };
}

/** The index that is `x` cells into a row, or the row's end. */
export function indexAt(text: string, { start, end }: Row, x: number): number {
  let used = 0;
  let last = start;
  for (const { segment, index } of segmenter.segment(text.slice(start, end))) {
    last = start + index;
    used += cells(segment);
    if (used > x) return last;
  }
  // The end of a wrapped row is the start of the next.
  return end < text.length && text[end] !== '\n' ? last : end;
}
