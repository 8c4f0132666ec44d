// Draws the screen: scopes and totals, the list of files, the diffs, and a row of hints.
import type { ChangedFile } from '@tongs/foundation';
import { counted } from '@tongs/foundation/text';
import { oneLine } from '../../terminal/inert.ts';
import { clamp, pad, truncate, widthOf, wrapWords } from '../../terminal/layout.ts';
import type { Frame, Point } from '../../terminal/screen.ts';
import { bold, colour, underline } from '../../terminal/style.ts';
import { diffCounts } from '../code/diff.ts';
import { fieldFrame, itemRows, pathLabel } from './item-rows.ts';
import type { Review } from './review.ts';

const LIST_COLUMN = 38;
const SCOPE_NAMES = { request: 'last request', conversation: 'conversation', branch: 'branch', pull: 'pull request' };

const KEYS = [
  ['↑ ↓ j k', 'line; PgUp, PgDn, g and G go further'],
  ['n p', 'next and previous hunk or comment'],
  ['→ ←', 'next and previous file'],
  ['enter', 'fold a file; comment on a line; edit a comment'],
  ['c', 'comment; v before it marks the first of several lines'],
  ['s', 'send all comments as one message'],
  ['x X', 'revert the hunk, or drop the comment; revert the file'],
  ['u', 'bring back what was reverted'],
  ['e', 'open the file in $EDITOR'],
  ['tab', 'last request, conversation or branch'],
  ['/', 'filter the files by name'],
  ['w r', 'side by side or not; reload'],
  ['q esc', 'close; the comments stay'],
];

/** What a click on these cells means. */
export type Target = { y: number; from: number; to: number } & (
  | { key: string }
  | { item: number }
  | { file: ChangedFile }
  | { scope: number }
);

/** The list of files takes as many columns as fit, and at most a quarter of the rows. */
function listShape({ files, size }: Review): { across: number; down: number } {
  const across = Math.max(1, Math.floor(size.columns / LIST_COLUMN));
  const most = Math.floor(size.rows / 4) - 1;
  return { across, down: files.length < 2 ? 0 : clamp(most, 0, Math.ceil(files.length / across)) };
}

export const diffRoom = (review: Review): number => Math.max(2, review.size.rows - 3 - listShape(review).down);

const fieldOf = (review: Review) =>
  review.writing && fieldFrame(review.writing.draft, review.size.columns - 1, diffRoom(review) >> 1);

/** An item's rows, cut to what the window holds, and after them the comment that is being written there. */
export function rowsAt(review: Review, index: number): string[] {
  const { view, writing, size } = review;
  const item = view.items[index];
  const field = (index === view.cursor && fieldOf(review)?.rows) || [];
  if (!item || (field.length && writing?.old)) return field;
  const rows = itemRows(item, size.columns - 1);
  const most = Math.max(1, diffRoom(review) - 1 - field.length);
  const rest = colour.muted(`    … ${counted(rows.length - most + 1, 'more row')}`);
  return [...(rows.length > most ? [...rows.slice(0, most - 1), rest] : rows), ...field];
}

export function frameOf(review: Review): Frame & { targets: Target[] } {
  const { columns, rows: height } = review.size;
  const targets: Target[] = [];
  const rows = [heading(review, targets), ...fileList(review, targets), ''];
  let cursor: Point | undefined;
  if (review.helping) {
    rows.push(...KEYS.map(([key = '', does]) => truncate(`  ${colour.accent(pad(key, 9))}${does}`, columns)));
  } else if (review.files.length) cursor = addDiffs(review, rows, targets);
  else rows.push(...wrapWords(emptiness(review), columns - 2).map((row) => `  ${row}`));

  const page = Array.from({ length: Math.max(1, height - 1) }, (_, y) => rows[y] ?? '');
  const foot = truncate(footer(review, targets), columns - 1);
  if (review.filtering) cursor = { x: widthOf(foot), y: page.length };
  return { rows: [...page, foot], cursor, targets };
}

function emptiness({ changes, filter }: Review): string {
  if (!changes || changes.more) return colour.muted('Loading…');
  if (changes.files.length) return filter ? 'No file matches the filter.' : 'Those paths have no changes.';
  return oneLine(changes.notice ?? 'No files have changed.');
}

function heading({ scopes, of, changes, files, size }: Review, targets: Target[]): string {
  let tabs = ' ';
  for (const [index, { scope }] of scopes.entries()) {
    const here = scope === of.scope;
    const base = here && changes?.of.base ? `${scope === 'pull' ? '' : ' against'} ${oneLine(changes.of.base)}` : '';
    const name = SCOPE_NAMES[scope] + base;
    targets.push({ y: 0, from: widthOf(tabs), to: widthOf(tabs + name), scope: index });
    tabs += `${here ? bold(underline(colour.accent(name))) : colour.muted(name)}   `;
  }
  const count = (changes?.files.length ?? 0) + (changes?.more ?? 0);
  const share = files.length < count ? `${files.length} of ` : '';
  const total = files.length ? `${share}${counted(count, 'file')}  ${changes?.more ? '…' : diffCounts(files)} ` : '';
  return truncate(pad(tabs, size.columns - widthOf(total)) + total, size.columns);
}

function fileList(review: Review, targets: Target[]): string[] {
  const { files, view, comments, size } = review;
  const { across, down } = listShape(review);
  const width = Math.min(60, Math.floor(size.columns / across));
  const place = Math.max(0, files.indexOf(view.current?.file as ChangedFile));
  const first = place - (place % (across * down || 1));
  const rows: string[] = Array(down).fill('');
  const shown = files.slice(first, first + across * down);
  const countsOf = (file: ChangedFile): string => {
    const said = comments.filter(({ path }) => path === file.path).length;
    return (said ? colour.warn(`●${said} `) : '') + (file.hunks.length ? diffCounts([file]) : '');
  };
  for (const [index, file] of shown.entries()) {
    const [x, y] = [Math.floor(index / down) * width, index % down];
    const here = first + index === place;
    const letter = { create: colour.good('A'), delete: colour.bad('D'), update: colour.muted('M') }[file.change];
    const counts = countsOf(file);
    const paint = here ? (name: string) => bold(colour.accent(name)) : file.generated ? colour.muted : undefined;
    const label = `${here ? colour.accent('›') : ' '}${letter} ${pathLabel(file, width - widthOf(counts) - 7, paint)}`;
    rows[y] = truncate(`${pad(rows[y] ?? '', x)}${label}  ${counts}`, size.columns);
    targets.push({ y: y + 1, from: x, to: x + width, file });
  }
  return rows;
}

function addDiffs(review: Review, rows: string[], targets: Target[]): Point | undefined {
  const { view, mark = view.cursor, size } = review;
  const { items, top, current } = view;
  const head = items.findLastIndex((item, index) => index <= top && item.kind === 'file');
  let cursor: Point | undefined;
  for (let index = head; index < items.length && rows.length < size.rows - 1; index = Math.max(top, index + 1)) {
    const item = items[index];
    const chosen = index >= Math.min(mark, view.cursor) && index <= Math.max(mark, view.cursor);
    // The thin line shows what a revert would take.
    const inHunk = current?.kind === 'code' && item?.file === current.file && item.hunk === current.hunk;
    const edge = chosen ? colour.accent('▌') : inHunk ? colour.accent('▏') : ' ';
    for (const row of rowsAt(review, index)) {
      if (rows.length < size.rows - 1) targets.push({ y: rows.length, from: 0, to: size.columns, item: index });
      rows.push(edge + (size.columns < 20 ? truncate(row, size.columns - 1) : row));
    }
    const field = index === view.cursor && fieldOf(review);
    if (field) cursor = { x: field.cursor.x + 1, y: rows.length - field.rows.length + field.cursor.y };
  }
  return cursor;
}

function footer(review: Review, targets: Target[]): string {
  const { view, comments, writing, filtering, filter, said, reverts, size } = review;
  if (filtering) return `/${oneLine(filter)}`;
  if (writing) return colour.muted(' enter keeps the comment · ctrl+j new line · esc drops it');
  const kind = view.current?.kind;
  const changeable = kind && !review.changes?.fixed;
  const hints = [
    review.waiting && ['q', colour.warn('a question waits')],
    review.stale && ['r', colour.warn('newer changes')],
    comments.length > 0 && ['s', colour.warn(`send ${counted(comments.length, 'comment')}`)],
    reverts > 0 && ['u', 'bring back'],
    kind === 'comment' ? ['x', 'drop'] : changeable && ['x', kind === 'file' ? 'revert file' : 'revert hunk'],
    kind && ['c', 'comment'],
    kind && ['n', 'next'],
    changeable && ['e', 'edit'],
    review.scopes.length > 1 && ['tab', 'scope'],
  ].filter((hint): hint is string[] => !!hint);
  const last = [['?', 'keys'], ...(review.waiting ? [] : [['q', 'close']])];

  let row = said && review.files.length ? ` ${colour.warn(oneLine(said))} ` : '';
  for (const [index, [key = '', does = '']] of [...hints, ...last].entries()) {
    const hint = ` ${bold(key)} ${colour.muted(does)} `;
    if (widthOf(row + hint) > size.columns - (index < hints.length && !said ? 17 : 1)) continue;
    targets.push({ y: size.rows - 1, from: widthOf(row), to: widthOf(row + hint), key });
    row += hint;
  }
  return row.trimEnd();
}
