import type { ChangedFile } from '@tongs/foundation';
import { counted } from '@tongs/foundation/text';
import { inert, reveal } from '../../terminal/inert.ts';
import { expandTabs, pad, truncate, widthOf, wrapWords } from '../../terminal/layout.ts';
import type { Frame } from '../../terminal/screen.ts';
import { bold, colour } from '../../terminal/style.ts';
import { diffCounts, digitsOf, lineRows } from '../code/diff.ts';
import type { Draft } from '../editor/draft.ts';
import { pointOf, rowsOf } from '../editor/rows.ts';
import { rangeOf } from './comments.ts';
import type { Item } from './items.ts';

const COMMENT_INDENT = '    ';
export const commentColumns = (columns: number): number => Math.max(4, Math.min(100, columns - 8));

/** A path whose folder gives way first, so that the file's name stays. */
export function pathLabel({ path }: ChangedFile, room: number, paint = (text: string): string => text): string {
  let text = reveal(path).replace(/[\n\t]/g, ' ');
  while (widthOf(text) > Math.max(2, room)) text = `…${[...text].slice(Math.max(2, text.length - room * 2)).join('')}`;
  const name = text.lastIndexOf('/') + 1;
  return colour.muted(text.slice(0, name)) + paint(text.slice(name));
}

function fileRow(file: ChangedFile, folded: boolean, columns: number): string {
  const facts = [
    { create: 'new', delete: 'deleted', update: '' }[file.change],
    file.generated && 'generated',
    file.note,
  ];
  const remarks = facts.flatMap((fact) => (fact ? ` · ${inert(fact)}` : [])).join('');
  const end = (file.hunks.length ? `  ${diffCounts([file])}` : '') + colour.muted(remarks);
  const sign = colour.accent(file.hunks.length ? (folded ? '▸' : '▾') : '·');
  const label = `${sign} ${pathLabel(file, Math.max(columns >> 1, columns - widthOf(end) - 3), bold)}${end} `;
  return truncate(label + colour.muted('─'.repeat(Math.max(0, columns - widthOf(label)))), columns);
}

function codeRows({ file, source, at }: Extract<Item, { kind: 'code' }>, columns: number): string[] {
  const digits = Math.max(3, digitsOf(file));
  if (at.length === 1) return lineRows(source, at[0] ?? 0, { columns, digits, unwashed: file.change === 'create' });
  const half = (columns - 1) >> 1;
  const [old = [], fresh = []] = at.map((index, right) =>
    index === undefined ? [] : lineRows(source, index, { columns: half, digits, side: right ? 'after' : 'before' }),
  );
  return Array.from(
    { length: Math.max(old.length, fresh.length) },
    (_, y) => pad(old[y] ?? '', half) + colour.muted('│') + (fresh[y] ?? ''),
  );
}

function commentRows({ comment, placed }: Extract<Item, { kind: 'comment' }>, columns: number): string[] {
  const paint = comment.found ? colour.warn : colour.accent;
  const range = rangeOf(comment);
  const where = range.includes('-') ? `, lines ${range}` : range && !placed ? `, line ${range}` : '';
  const text = `${bold(paint(`${comment.found ? 'Review' : 'You'}${where}:`))} ${inert(comment.text)}`;
  return wrapWords(text, commentColumns(columns)).map((row) => `${COMMENT_INDENT}${paint('┃')} ${row}`);
}

const drawn = new WeakMap<Item, { look: string; rows: string[] }>();

export function itemRows(item: Item, columns: number): string[] {
  const look = `${columns}${colour.accent('.')}`;
  const known = drawn.get(item);
  if (known?.look === look) return known.rows;
  const rows = freshRows(item, columns);
  drawn.set(item, { look, rows });
  return rows;
}

function freshRows(item: Item, columns: number): string[] {
  switch (item.kind) {
    case 'file':
      return [fileRow(item.file, item.folded, columns)];
    case 'gap':
      return [item.skipped ? truncate(colour.muted(`  ⋯   ${counted(item.skipped, 'unchanged line')}`), columns) : ''];
    case 'code':
      return codeRows(item, Math.max(12, columns));
    case 'comment':
      return commentRows(item, columns);
  }
}

/** The comment that is being written, or of a long one the rows up to the cursor. */
export function fieldFrame({ text, cursor }: Draft, columns: number, maxRows: number): Required<Omit<Frame, 'runOn'>> {
  const rows = rowsOf(text, commentColumns(columns));
  const { x, y } = pointOf(text, rows, cursor);
  const top = Math.max(0, y + 1 - maxRows);
  const lead = `${COMMENT_INDENT}${colour.accent('┃')} `;
  return {
    rows: rows
      .slice(top, top + maxRows)
      .map(({ start, end }) => lead + (text ? expandTabs(text.slice(start, end)) : colour.muted('your comment'))),
    cursor: { x: widthOf(lead) + x, y: y - top },
  };
}
