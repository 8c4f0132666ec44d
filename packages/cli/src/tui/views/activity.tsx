import { looksLikeCommand, MAIN_AGENT, type Todo } from '@tongs/foundation';
import { counted } from '@tongs/foundation/text';
import type { ReactNode } from 'react';
import { inert, oneLine } from '../../terminal/inert.ts';
import { truncate, widthOf, wrapCells, wrapWords } from '../../terminal/layout.ts';
import { bold, colour } from '../../terminal/style.ts';
import { keyFor } from '../bindings.ts';
import { duration } from '../duration.ts';
import { ownCommand, type RunningTool, type State } from '../state/state.ts';
import { OUTPUT_LINES, outputLine, todoLine } from '../transcript/tool-lines.ts';
import { Rows } from './parts.tsx';

const TODO_ROWS = 6;
const QUEUED_ROWS = 3;
const TAIL_CHARACTERS = 8000;

/** What is under way, between the transcript and the prompt. When rows run short, the first ones go. */
export function Activity({ state, maxRows }: { state: State; maxRows: number }): ReactNode {
  const { tools, subAgents, progress, retry, status, size, now } = state;
  const ending = (start: string, end: string): string =>
    truncate(start, size.columns - widthOf(end)) + colour.muted(end);
  const own = ownCommand(state);
  const toolRows = ({ title, startedAt, output }: RunningTool): string[] => [
    ending(
      `${colour.accent('○')} ${bold(oneLine(title))}`,
      now - startedAt < 1000 ? '' : `  ${duration(now - startedAt)}`,
    ),
    ...(own
      ? lastLines(output, maxRows - 2).flatMap((line) => wrapCells(`    ${outputLine(line)}`, size.columns))
      : lastLines(output, OUTPUT_LINES).map((line) => colour.muted(`    ${outputLine(line)}`))),
  ];
  const work = [
    ...tools
      .filter(({ agent, callId }) => agent === MAIN_AGENT && !subAgents.some((sub) => sub.parentCallId === callId))
      .flatMap(toolRows),
    ...subAgents.map(({ label, calls, doing }) =>
      ending(
        `${colour.accent('○')} ${bold(oneLine(label))}${colour.muted(doing ? ` › ${oneLine(doing)}` : '')}`,
        calls ? `  ${counted(calls, 'call')}` : '',
      ),
    ),
    ...Object.values(progress).flatMap((text) =>
      inert(text)
        .split('\n')
        .map((line) => `  ${line}`),
    ),
    ...(retry
      ? wrapWords(`! ${oneLine(retry.cause)}`, size.columns)
          .slice(0, 2)
          .map(colour.warn)
      : []),
  ];
  const { queued } = status;
  const waiting = [
    ...todoRows(status.todos ?? []),
    ...queued.slice(0, QUEUED_ROWS).map((text, index) => {
      const more = queued.length > QUEUED_ROWS ? ` and ${queued.length - QUEUED_ROWS} more` : '';
      const last = index === Math.min(queued.length, QUEUED_ROWS) - 1;
      const kind = index < (status.steering ?? 0) ? 'steering' : looksLikeCommand(text) ? 'command' : 'follow-up';
      return ending(
        `  ${colour.muted(`${kind} queued:`)} ${oneLine(text.slice(0, 400))}`,
        last ? `${more} (${keyFor('unqueue')} to edit)` : '',
      );
    }),
  ];
  return <Rows rows={[...work, '', ...waiting].slice(-Math.max(1, maxRows))} />;
}

function lastLines(output: string, count: number): string[] {
  const tail = output.slice(-TAIL_CHARACTERS).trimEnd();
  return tail ? tail.split('\n').slice(-Math.max(1, count)) : [];
}

/** A long list shows the part around the first open item. */
function todoRows(todos: Todo[]): string[] {
  const open = todos.findIndex(({ status }) => status !== 'done');
  if (open < 0) return [];
  const top = Math.max(0, Math.min(open - 1, todos.length - TODO_ROWS));
  const rows = todos.slice(top, top + TODO_ROWS).map((todo) => `  ${todoLine(todo)}`);
  const done = todos.filter(({ status }) => status === 'done').length;
  return todos.length > TODO_ROWS ? [...rows, colour.muted(`  ${done} of ${todos.length} done`)] : rows;
}
