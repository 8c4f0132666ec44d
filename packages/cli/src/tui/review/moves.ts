import { type Item, isChange, linesOf } from './items.ts';
import type { Viewport } from './viewport.ts';

const WHEEL_ITEMS = 3;

/** Where `n` stops: a comment, a file without lines, and the first change of each hunk. */
function isStop(items: Item[], index: number): boolean {
  const item = items[index];
  if (item?.kind === 'file') return item.folded || !item.file.hunks.length;
  if (item?.kind === 'comment') return true;
  if (!isChange(item)) return false;
  let above = index - 1;
  while (items[above]?.hunk === item?.hunk && !isChange(items[above])) above--;
  return items[above]?.hunk !== item?.hunk;
}

function toStop(view: Viewport, step: 1 | -1): void {
  const { items } = view;
  let index = view.cursor + step;
  const isHere = (item: Item): boolean =>
    item.kind === 'code' &&
    isChange(view.current) &&
    item.file === view.current?.file &&
    item.hunk === view.current.hunk;
  while (items[index] && (!isStop(items, index) || isHere(items[index] as Item))) index += step;
  if (items[index]) showStop(view, index);
}

/** Shows as much of a hunk as fits. A comment is most often about an added line, so the cursor goes to the first. */
export function showStop(view: Viewport, index: number): void {
  const { items } = view;
  const hunk = items[index]?.hunk;
  let end = index;
  while (hunk !== undefined && items[end + 1]?.hunk === hunk) end++;
  view.moveTo(index, end);
  const shown = items.slice(index, Math.min(end, view.bottom) + 1);
  const added = shown.findIndex((item) => item.kind === 'comment' || linesOf(item).some(({ sign }) => sign === '+'));
  view.cursor += Math.max(0, added);
}

function toFile(view: Viewport, step: 1 | -1): void {
  let index = view.cursor + step;
  while (view.items[index] && view.items[index]?.kind !== 'file') index += step;
  if (!view.items[index]) return;
  view.scrollTo(index);
  view.cursor = index;
}

const MOVES: [keys: string, move: (view: Viewport) => void][] = [
  ['down j', (view) => view.moveTo(view.cursor + 1)],
  ['up k', (view) => view.moveTo(view.cursor - 1)],
  ['wheeldown', (view) => view.scrollTo(view.top + WHEEL_ITEMS)],
  ['wheelup', (view) => view.scrollTo(view.top - WHEEL_ITEMS)],
  ['pagedown space', (view) => view.turnPage(1)],
  ['pageup b', (view) => view.turnPage(-1)],
  ['home g', (view) => view.moveTo(0)],
  ['end G', (view) => view.moveTo(view.items.length)],
  ['n', (view) => toStop(view, 1)],
  ['p N', (view) => toStop(view, -1)],
  ['right l ]', (view) => toFile(view, 1)],
  ['left h [', (view) => toFile(view, -1)],
];

/** Returns whether the key is one that moves. */
export function move(view: Viewport, key: string): boolean {
  const [, found] = MOVES.find(([keys]) => keys.split(' ').includes(key === ' ' ? 'space' : key)) ?? [];
  found?.(view);
  return !!found;
}
