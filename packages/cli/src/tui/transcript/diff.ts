import type { FileDiff } from '@tongs/foundation';
import { diffArrays } from 'diff';
import { hang, wrapCells } from '../../terminal/layout.ts';
import { colour, type Paint } from '../../terminal/style.ts';

const MAX_WORD_EDITS = 30;
const TOKEN = /[\w\u0080-\uffff]+|\s+|./g;

interface DiffOptions {
  columns: number;
  /** Makes a file's text safe to draw. */
  clean: Paint;
  /** Lines of the diff after this many are left out. */
  limit?: number;
}

export function diffCounts(files: FileDiff[]): string {
  const total = (side: 'added' | 'removed'): number => files.reduce((sum, file) => sum + file[side], 0);
  return `${colour.good(`+${total('added')}`)} ${colour.bad(`-${total('removed')}`)}`;
}

export const diffLength = (file: FileDiff): number => file.hunks.reduce((sum, hunk) => sum + hunk.lines.length, 0);

/** Numbered rows, with the changed words marked. A removed line has its old number, the others their new one. */
export function renderDiff(
  file: FileDiff,
  { columns, clean, limit = Number.POSITIVE_INFINITY }: DiffOptions,
): string[] {
  const last = file.hunks.at(-1);
  const digits = String(last ? Math.max(last.oldStart, last.newStart) + last.lines.length : 0).length + 3;
  const rows: string[] = [];
  let left = limit;
  for (const { oldStart, newStart, lines } of file.hunks) {
    if (left <= 0) break;
    if (rows.length) rows.push(colour.muted('…'.padStart(digits)));
    const shown = lines.slice(0, left).map((line) => clean(line.replace(/\r$/, '')));
    left -= shown.length;
    const marked = markWords(shown);
    let [before, after] = [oldStart, newStart];
    for (const [index, line] of shown.entries()) {
      const sign = line[0] ?? ' ';
      if (sign === '\\') continue;
      const paint = sign === '+' ? colour.good : sign === '-' ? colour.bad : colour.muted;
      const gutter = `${colour.muted(String(sign === '-' ? before : after).padStart(digits))} ${paint(sign)} `;
      for (const row of hang(gutter, wrapCells(paint(marked[index] ?? ''), columns - digits - 3))) rows.push(row);
      if (sign !== '+') before++;
      if (sign !== '-') after++;
    }
  }
  return rows;
}

/** The lines without their signs. Each removed line is compared with the added line in the same place of its run. */
function markWords(lines: string[]): string[] {
  const texts = lines.map((line) => line.slice(1));
  const signs = lines.map((line) => line[0] ?? ' ').join('');
  for (const { 1: removed = '', 2: added = '', index } of signs.matchAll(/(?<!-)(-+)(\++)/g)) {
    for (let at = index; at < index + Math.min(removed.length, added.length); at++) {
      const partner = at + removed.length;
      [texts[at], texts[partner]] = markPair(texts[at] ?? '', texts[partner] ?? '');
    }
  }
  return texts;
}

function markPair(before: string, after: string): [string, string] {
  const parts =
    diffArrays(before.match(TOKEN) ?? [], after.match(TOKEN) ?? [], { maxEditLength: MAX_WORD_EDITS }) ?? [];
  const kept = parts.flatMap((part) => (part.added || part.removed ? [] : part.value)).join('');
  // Marks on nearly every word would say less than the line's colour does.
  if (kept.trim().length * 3 < Math.min(before.trim().length, after.trim().length) || !kept) return [before, after];
  const side = (own: 'added' | 'removed', mark: Paint): string =>
    parts
      .map((part) => (part[own] ? mark(part.value.join('')) : part.added || part.removed ? '' : part.value.join('')))
      .join('');
  return [side('removed', colour.removedWord), side('added', colour.addedWord)];
}
