import type { FileDiff, Todo, ToolDetails } from '@tongs/foundation';
import { counted } from '@tongs/foundation/text';
import { inert, oneLine } from '../../terminal/inert.ts';
import { truncate, widthOf, wrapProse } from '../../terminal/layout.ts';
import { bold, colour } from '../../terminal/style.ts';
import { keyFor } from '../bindings.ts';
import { diffCounts, diffLength, renderDiff } from '../code/diff.ts';
import { duration } from '../duration.ts';
import type { ToolBlock } from './block.ts';

export const OUTPUT_LINES = 5;
const TITLE_LINES = 5;
const USER_OUTPUT_LINES = 200;
const DIFF_LINES = 60;
const INDENT = '    ';
/** What package managers add around a script's own output. */
const CHATTER = /^(\s*$|npm (notice|warn)\b|\[notice\] |info Visit |Done in \d|\(Use `node --trace|\(node:\d+\) )/i;

/** The folded view is the scrollback's; the whole one is for Ctrl+O. */
export interface View {
  columns: number;
  whole?: boolean;
}

export const folded = (lines: number, which: 'earlier' | 'more'): string =>
  colour.muted(`… ${counted(lines, `${which} line`)} (${keyFor('transcript')})`);

/** A progress bar redraws its line after a carriage return, and only its last state counts. */
export function outputLine(line: string): string {
  const text = line.trimEnd();
  return inert(text.slice(text.lastIndexOf('\r') + 1));
}

export function todoLine({ text, status }: Todo): string {
  if (status === 'done') return colour.muted(`✓ ${oneLine(text)}`);
  return status === 'in_progress' ? `${colour.accent('◐')} ${bold(oneLine(text))}` : `○ ${oneLine(text)}`;
}

export function renderTool(block: ToolBlock, view: View): string[] {
  const { details } = block;
  const failed = block.isError || (details?.kind === 'command' && !details.taskId && details.exitCode !== 0);
  const label = block.label ? colour.muted(`${oneLine(block.label)} › `) : '';
  const sign = failed ? colour.bad('✗') : colour.good('●');
  const typed = block.byUser && details?.kind === 'command' ? colour.warn('!') : '';
  const title = `${sign} ${label}${typed}${titleLines(block, view).join('\n')}`.split('\n');
  const [last = '', end] = [title.pop(), summary(details)];
  // The terminal would wrap the summary in the middle of a word.
  const fits = !end || (widthOf(last) % view.columns) + widthOf(end) <= view.columns;
  return [
    ...title,
    ...(fits ? [last + end] : [last, `  ${end}`]),
    ...body(block, view),
    ...changedLines(details, view),
  ];
}

/** A title is not wrapped, so that a command copies as it is. Of a long script, only the start is shown. */
function titleLines({ title }: ToolBlock, { whole }: View): string[] {
  const lines = inert(title).trimEnd().split('\n').map(bold);
  const hidden = whole || lines.length <= 2 * TITLE_LINES ? 0 : lines.length - TITLE_LINES;
  return hidden ? [...lines.slice(0, TITLE_LINES), folded(hidden, 'more')] : lines;
}

function changedLines(details: ToolDetails | undefined, { columns }: View): string[] {
  if (details?.kind !== 'command' || !details.changed) return [];
  const { files, added, removed, paths } = details.changed;
  const counts = added || removed ? `, ${colour.good(`+${added}`)} ${colour.bad(`−${removed}`)}` : '';
  const names = paths.length === files ? colour.muted(`: ${oneLine(paths.join(', '))}`) : '';
  return wrapProse(`changed ${counted(files, 'file')}${counts}${names}`, columns - INDENT.length).map(
    (row) => INDENT + row,
  );
}

function summary(details: ToolDetails | undefined): string {
  if (details?.kind === 'diff') return `  ${diffCounts(details.files)}`;
  if (details?.kind !== 'command') return '';
  const { exitCode, timedOut, taskId, durationMs } = details;
  if (taskId) return colour.muted(`  in the background as ${oneLine(taskId)}`);
  const ending = timedOut ? 'timed out' : exitCode === null ? 'stopped' : `exit ${exitCode}`;
  return colour.muted(`  ${ending} · ${duration(durationMs, 1)}`);
}

function body({ details, output, isError, byUser }: ToolBlock, view: View): string[] {
  const { columns, whole } = view;
  if (details?.kind === 'diff' && !isError)
    return details.files.flatMap((file) => fileLines(file, details.files.length > 1, view));
  if (details?.kind === 'todos') {
    // While some are open, the list is in the live area.
    const finished = details.todos.every(({ status }) => status === 'done');
    return whole || finished ? details.todos.map((todo) => INDENT + todoLine(todo)) : [];
  }
  const lines = output.trim() && output !== '(no output)' ? output.trimEnd().split('\n') : [];
  if (whole) return lines.map((line) => INDENT + outputLine(line));

  const isCommand = details?.kind === 'command';
  const most = byUser ? USER_OUTPUT_LINES : isCommand || isError ? OUTPUT_LINES : 2;
  const folds = lines.length > most + 1;
  const telling =
    isCommand && folds && !byUser ? lines.slice(-200).filter((line) => !CHATTER.test(outputLine(line))) : [];
  const kept = !folds ? lines : isCommand ? (telling.length ? telling : lines).slice(-most) : lines.slice(0, most);
  const hidden = lines.length - kept.length;
  // A failure's reason and the person's own output are worth more than one row.
  const explains = isError && !isCommand;
  const room = (byUser || explains ? columns * 4 : columns) - INDENT.length;
  const shown = kept
    .map((line) => truncate(outputLine(line), room))
    .flatMap((line) => (explains ? wrapProse(line, columns - INDENT.length) : line))
    .map((row) => INDENT + (byUser ? row : colour.muted(row)));
  if (!hidden) return shown;
  return isCommand ? [INDENT + folded(hidden, 'earlier'), ...shown] : [...shown, INDENT + folded(hidden, 'more')];
}

function fileLines(file: FileDiff, named: boolean, { columns, whole }: View): string[] {
  const hidden = whole ? 0 : Math.max(0, diffLength(file) - DIFF_LINES);
  const clean = whole ? inert : (line: string): string => truncate(inert(line), columns * 4);
  return [
    ...(named ? [`  ${oneLine(file.path)}  ${diffCounts([file])}`] : []),
    ...renderDiff(file, { columns, clean, limit: hidden ? DIFF_LINES : undefined }),
    ...(hidden ? [INDENT + folded(hidden, 'more')] : []),
  ];
}
