import { diffArrays } from 'diff';

/** Past this many differing lines the search is quadratic, so the region counts as replaced whole. */
const MAX_EDIT_LENGTH = 2000;

/** The old lines from `start` up to `end` become `lines`. */
export interface LineChange {
  start: number;
  end: number;
  lines: string[];
}

/** Each line keeps its line end, so that joining them gives the text back. */
export const splitLines = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

export function lineChanges(before: string[], after: string[]): LineChange[] {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const removed = before.slice(head, before.length - tail);
  const added = after.slice(head, after.length - tail);
  if (!removed.length && !added.length) return [];

  const parts = removed.length && added.length && diffArrays(removed, added, { maxEditLength: MAX_EDIT_LENGTH });
  if (!parts) return [{ start: head, end: head + removed.length, lines: added }];
  const changes: LineChange[] = [];
  let position = head;
  let open: LineChange | undefined;
  for (const part of parts) {
    if (!part.added && !part.removed) open = undefined;
    else if (!open) {
      open = { start: position, end: position, lines: [] };
      changes.push(open);
    }
    if (!part.added) position += part.count;
    if (open && part.added) open.lines = open.lines.concat(part.value);
    if (open) open.end = position;
  }
  return changes;
}
