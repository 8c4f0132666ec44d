// The screen's document: one item for each thing that the cursor can be on.
import type { ChangedFile } from '@tongs/foundation';
import { reveal } from '../../terminal/inert.ts';
import { expandTabs } from '../../terminal/layout.ts';
import { type DiffLine, Hunk } from '../code/hunk.ts';
import { anchor, type Comment } from './comments.ts';

const MAX_LINE = 2000;

export type Item = { file: ChangedFile; hunk?: number } & (
  | { kind: 'file'; folded: boolean }
  /** The unchanged lines between two hunks, or the empty row after the last. */
  | { kind: 'gap'; skipped: number }
  /** `at` holds an index into the hunk's lines, or side by side the old and the new one. */
  | { kind: 'code'; source: Hunk; at: (number | undefined)[] }
  | { kind: 'comment'; comment: Comment; placed: boolean }
);

const clean = (text: string): string =>
  expandTabs(reveal(text.length > MAX_LINE ? `${text.slice(0, MAX_LINE)}…` : text));

export const linesOf = (item: Item | undefined): DiffLine[] =>
  item?.kind === 'code' ? [...new Set(item.at)].flatMap((index) => item.source.lines[index ?? -1] ?? []) : [];

/** In the order of a diff, which lists apart the old and new lines that share a row side by side. */
export function linesIn(items: Item[]): DiffLine[] {
  const lines = new Set(items.flatMap(linesOf));
  const sources = new Set(items.flatMap((item) => (item.kind === 'code' ? item.source : [])));
  return [...sources].flatMap((source) => source.lines.filter((line) => lines.has(line)));
}

export const isChange = (item: Item | undefined): boolean => linesOf(item).some(({ sign }) => sign !== ' ');

function sideBySide(lines: DiffLine[]): (number | undefined)[][] {
  const [olds = [], news = []] = ['+', '-'].map((absent) =>
    lines.flatMap(({ sign }, at) => (sign === absent ? [] : at)).reverse(),
  );
  const isAlone = (side: number[]): boolean => {
    const line = lines[side.at(-1) ?? -1];
    return !!line && line.sign !== ' ' && line.partner === undefined;
  };
  const rows = [];
  while (olds.length || news.length)
    rows.push(isAlone(olds) ? [olds.pop(), undefined] : [isAlone(news) ? undefined : olds.pop(), news.pop()]);
  return rows;
}

/** Kept with each file, so that its colours are worked out once. */
const codes = { single: new WeakMap<ChangedFile, Item[]>(), split: new WeakMap<ChangedFile, Item[]>() };

function codeOf(file: ChangedFile, split: boolean): Item[] {
  const cache = split ? codes.split : codes.single;
  const known = cache.get(file);
  if (known) return known;
  const items: Item[] = [];
  let next = 1;
  for (const [hunk, lines] of file.hunks.entries()) {
    const source = new Hunk(lines, file.path, clean);
    if (hunk) items.push({ kind: 'gap', file, skipped: lines.oldStart - next });
    for (const at of split ? sideBySide(source.lines) : source.lines.map((_, index) => [index]))
      items.push({ kind: 'code', file, hunk, source, at });
    next = lines.oldStart + source.lines.filter(({ sign }) => sign !== '+').length;
  }
  if (items.length) items.push({ kind: 'gap', file, skipped: 0 });
  cache.set(file, items);
  return items;
}

export function itemsOf(file: ChangedFile, comments: Comment[], look: { split: boolean; folded: boolean }): Item[] {
  const head: Item = { kind: 'file', file, folded: look.folded };
  // A new or deleted file has only one side.
  const code = look.folded ? [] : codeOf(file, look.split && file.change === 'update');
  if (!comments.length) return [head, ...code];
  const lines = code.flatMap(linesOf);
  const places = comments.map((comment) => anchor(comment, lines));
  const commentsAt = (here: (DiffLine | undefined)[], hunk?: number): Item[] =>
    comments.flatMap((comment, index) =>
      here.includes(places[index]) ? { kind: 'comment', file, hunk, comment, placed: !!places[index] } : [],
    );
  return [head, ...commentsAt([undefined]), ...code.flatMap((item) => [item, ...commentsAt(linesOf(item), item.hunk)])];
}
