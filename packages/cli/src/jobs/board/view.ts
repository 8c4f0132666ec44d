import type { StepStatus } from '@tongs/foundation';
import type { JobState } from '@tongs/foundation/jobs';
import { counted, dollars } from '@tongs/foundation/text';
import { inert, oneLine } from '../../terminal/inert.ts';
import { clamp, pad, truncate, widthOf, wrapCells, wrapWords } from '../../terminal/layout.ts';
import type { Frame } from '../../terminal/screen.ts';
import { bold, colour, type Paint } from '../../terminal/style.ts';
import type { Size } from '../../terminal/terminal.ts';
import { diffCounts } from '../../tui/code/diff.ts';
import { stepCount } from '../listing.ts';
import type { Board, Row } from './state.ts';

const KEYS = 'enter attach · a answer · n new · s send · r review · m merge · x stop · d drop · q quit';
const ROWS_EACH = 2;

function stateCell(state: JobState): string {
  const looks: Record<JobState, [string, Paint]> = {
    waiting: ['?', colour.warn],
    running: ['●', colour.accent],
    done: ['✓', colour.good],
    failed: ['✗', colour.bad],
    stopped: ['■', colour.muted],
  };
  const [sign, paint] = looks[state];
  return paint(pad(`${sign} ${state}`, 9));
}

/** The steps of its plan. Where they do not all fit, those that are done or still far off make way. */
function stepRows({ steps = [], state }: Row, room: number): string[] {
  const halted = state !== 'running' && state !== 'waiting';
  const active: [string, Paint] = halted ? ['■', colour.muted] : ['●', colour.accent];
  const looks: Record<StepStatus, [string, Paint]> = {
    failed: ['✗', colour.bad],
    waiting: ['?', colour.warn],
    running: active,
    checking: active,
    pending: ['○', colour.muted],
    skipped: ['-', colour.muted],
    done: ['✓', colour.good],
  };
  const rank = (status: StepStatus): number => Object.keys(looks).indexOf(status);
  const shown = steps.toSorted((a, b) => rank(a.status) - rank(b.status)).slice(0, Math.max(0, room));
  return steps
    .filter((step) => shown.includes(step))
    .map(
      ({ id, title, status }) => `      ${looks[status][1](looks[status][0])} ${colour.muted(id)} ${oneLine(title)}`,
    );
}

function rowsOf(
  { id, state, title, doing, worktree, lines, costUsd, steps }: Row,
  isSelected: boolean,
  columns: number,
) {
  const figures = [steps && stepCount(steps), lines?.files && diffCounts([lines]), costUsd !== null && dollars(costUsd)]
    .filter(Boolean)
    .join('  ');
  const head = `${isSelected ? colour.accent('›') : ' '} ${stateCell(state)}  ${colour.muted(id)}  `;
  const room = columns - widthOf(head) - widthOf(figures) - 2;
  const name = pad(truncate(oneLine(title), room), room);
  const branch = colour.muted(oneLine(worktree?.row.branch ?? (worktree ? 'a copy' : 'no worktree')));
  const activity = (state === 'waiting' ? colour.warn : String)(oneLine(doing));
  return [`${head}${isSelected ? bold(name) : name} ${figures}`, `    ${branch}  ${activity}`];
}

export function headline(rows: Row[]): string {
  const waiting = rows.filter(({ state }) => state === 'waiting').length;
  return `${counted(rows.length, 'job')}${waiting ? `, ${waiting} waiting for you` : ''}`;
}

function footer({ field, confirm, message }: Board, columns: number): Frame {
  if (field) {
    const label = field.to ? `To ${field.to.id}: ` : 'New job: ';
    const { text, cursor } = field.draft;
    const wrapped = (part: string): string[] => wrapCells(label + part, columns - 1);
    const before = wrapped(text.slice(0, cursor));
    const rows = [...wrapped(text), colour.muted('enter send · esc cancel')];
    return { rows, cursor: { x: widthOf(before.at(-1) ?? ''), y: before.length - 1 } };
  }
  if (confirm) return { rows: wrapWords(`${inert(confirm.text)} [y/N]`, columns).map(colour.warn) };
  const said = message ? wrapWords(inert(message.text), columns).map(message.isError ? colour.bad : colour.good) : [];
  return { rows: [...said, ...wrapWords(KEYS, columns).map(colour.muted)] };
}

export function drawBoard(board: Board, { columns, rows: height }: Size): Frame {
  const { rows, selected } = board;
  const foot = footer(board, columns);
  const fitting = Math.max(1, Math.floor((height - foot.rows.length - 3) / ROWS_EACH));
  const first = clamp(rows.findIndex(({ id }) => id === selected) - (fitting >> 1), 0, rows.length - fitting);
  const visible = rows.slice(first, first + fitting);
  const spare = (fitting - visible.length) * ROWS_EACH;
  const list = visible.flatMap((row) =>
    row.id === selected ? [...rowsOf(row, true, columns), ...stepRows(row, spare)] : rowsOf(row, false, columns),
  );
  const top = [bold(headline(rows)), '', ...(rows.length ? list : [colour.muted('  Press n to start one.')]), ''];
  const cut = Math.max(0, top.length + foot.rows.length - height);
  return {
    rows: [...top, ...foot.rows].slice(cut).map((row) => truncate(row, columns)),
    cursor: foot.cursor && { x: foot.cursor.x, y: Math.max(0, foot.cursor.y + top.length - cut) },
  };
}
