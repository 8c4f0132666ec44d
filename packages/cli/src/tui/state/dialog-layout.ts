// What a dialog holds and how it shares the window. The keys need it to scroll, and the view to draw.
import type { Choice, PermissionQuestion, Question } from '@tongs/foundation';
import { inert, oneLine, reveal } from '../../terminal/inert.ts';
import { clamp, hang, truncate, widthOf, wrapCells, wrapWords } from '../../terminal/layout.ts';
import { bold, colour, underline } from '../../terminal/style.ts';
import { diffCounts, renderDiff } from '../code/diff.ts';
import { renderMarkdown } from '../markdown/stream.ts';
import { commitLines, commitOf } from './commit.ts';
import type { Dialog, State } from './state.ts';

const LIST_ROWS = 10;
/** The blank row, the title, the two rows around the list, and the row that the live area leaves free. */
const CHROME_ROWS = 5;
export const DOCKED_DRAFT_ROWS = 2;

export interface Option extends Choice {
  /** The digit that picks it. */
  digit?: string;
  /** It asks for the person's own words. */
  writes?: boolean;
  /** The part of the label that names a rule. */
  rule?: string;
}

export function optionsOf({ question, field, writing }: Dialog): Option[] {
  if (question.kind === 'permission') {
    // Each answer keeps its digit when others are missing, so that a habit never picks the wrong one.
    const offer = question.offer && oneLine(reveal(question.offer));
    const remembered = [
      { digit: '2', value: 'session', label: `Yes, and allow ${offer} for this session`, rule: offer },
      { digit: '3', value: 'always', label: `Yes, and always allow ${offer} in this project`, rule: offer },
    ];
    const everywhere = {
      digit: '5',
      value: 'everywhere',
      label: `Yes, and always allow ${offer} in every project`,
      rule: offer,
    };
    return [
      { digit: '1', value: 'once', label: 'Yes, once' },
      ...(offer ? remembered : []),
      { digit: '4', value: 'deny', label: 'No, and say what to do instead', writes: true },
      ...(question.everywhere ? [everywhere] : []),
    ];
  }
  if (question.kind !== 'choice') return [];
  const words = question.filterable && !writing ? field.text.toLowerCase().split(' ') : [];
  const options: Option[] = question.choices.filter(({ label, detail = '' }) =>
    words.every((word) => `${label} ${detail}`.toLowerCase().includes(word)),
  );
  if (question.freeText) options.push({ value: '', label: 'Something else…', writes: true });
  return question.filterable || options.length > 9
    ? options
    : options.map((option, index) => ({ ...option, digit: `${index + 1}` }));
}

export const hasField = ({ question, writing }: Dialog): boolean =>
  writing || question.kind === 'text' || (question.kind === 'choice' && !!question.filterable);

/** A short list shows each option in full; a long one gives each a row and scrolls. */
export const isShortList = (options: Option[]): boolean => options.every(({ digit }) => digit) && options.length <= 5;

export function optionRows({ digit, label, detail, rule }: Option, columns: number): string[] {
  // A long rule is cut, so that the words after it, which say how long it holds, stay in view.
  const words = rule
    ? label.replace(` allow ${rule}`, () => ` allow ${underline(truncate(rule, 2 * (columns - 10)))}`)
    : oneLine(label);
  const text = words + (detail ? `  ${colour.muted(oneLine(detail))}` : '');
  return hang(`${digit}. `, wrapWords(text, columns - 5).slice(0, 4));
}

export function titleOf({ question, label }: Dialog): string {
  const title = question.kind === 'permission' ? permissionTitle(question) : question.title;
  return oneLine(label ? `${label} › ${title}` : title);
}

/** The rule would cut it short, so it goes into the body. */
export const hasLongTitle = (dialog: Dialog, columns: number): boolean => widthOf(titleOf(dialog)) > columns - 8;

function permissionTitle({ preview, title, tool }: PermissionQuestion): string {
  if (preview?.kind === 'command') return 'Run this command?';
  return reveal(preview?.kind === 'diff' ? `${title}?` : `Allow ${tool}?`);
}

interface Body {
  columns: number;
  rows: string[];
  /** The rows that run on into the next. */
  runOn: Set<number>;
}

const bodies = new WeakMap<Question, Body>();

export function bodyOf(dialog: Dialog, columns: number): Body {
  const known = bodies.get(dialog.question);
  if (known?.columns === columns && !commitOf(dialog.question)) return known;
  const body: Body = { columns, rows: [], runOn: new Set() };
  // Terminals differ on the width of other characters, and so on where they would wrap.
  const fillsRow = (row: string): boolean => /^[ -~]*$/.test(row) && row.length === columns;
  for (const line of bodyLines(dialog, columns)) {
    for (const [index, row] of wrapCells(line, columns).entries()) {
      if (index && fillsRow(inert(body.rows.at(-1) ?? ''))) body.runOn.add(body.rows.length - 1);
      body.rows.push(row);
    }
  }
  bodies.set(dialog.question, body);
  return body;
}

function bodyLines(dialog: Dialog, columns: number): string[] {
  const { question } = dialog;
  const title = hasLongTitle(dialog, columns) ? wrapWords(titleOf(dialog), columns).map(bold) : [];
  if (question.kind !== 'permission')
    return [...title, ...(question.kind === 'choice' ? renderMarkdown(question.body ?? '', columns) : [])];
  if (commitOf(question)) return commitLines(dialog, columns);
  const { preview } = question;
  switch (preview?.kind) {
    case 'command':
      return reveal(preview.command).split('\n').map(bold);
    case 'diff':
      return preview.files.flatMap((file) => [
        `${bold(reveal(file.path))}  ${diffCounts([file])}${file.change === 'update' ? '' : colour.muted(`  ${file.change}`)}`,
        ...renderDiff(file, { columns, clean: reveal }),
      ]);
    default:
      return [...reveal(question.title).split('\n').map(bold), ...(preview ? reveal(preview.text).split('\n') : [])];
  }
}

function reasonOf(question: Question, columns: number): string[] {
  if (question.kind !== 'permission') return [];
  const { risk, reason, preview } = question;
  const paint = risk === 'dangerous' || risk === 'forbidden' ? colour.bad : risk === 'safe' ? colour.good : colour.warn;
  // The end of a reason says what would happen, so a long one loses its middle.
  const rows = (text: string): string[] => {
    const all = wrapWords(text, columns);
    return all.length > 4 ? all.toSpliced(1, all.length - 3, colour.muted('…')) : all;
  };
  const warning =
    preview?.kind === 'command' && preview.warning ? rows(colour.warn(`! ${oneLine(reveal(preview.warning))}`)) : [];
  return [...warning, ...rows(`${paint(`Risk: ${risk}`)} ${colour.muted(`· ${oneLine(reveal(reason))}`)}`)];
}

export function layoutOf(dialog: Dialog, { size }: State) {
  const options = optionsOf(dialog);
  const { rows: body, runOn } = bodyOf(dialog, size.columns);
  const reason = reasonOf(dialog.question, size.columns);
  const draftRows = dialog.stage === 'focused' ? 0 : DOCKED_DRAFT_ROWS + 1;
  const room = size.rows - CHROME_ROWS - draftRows - reason.length - (hasField(dialog) ? 1 : 0);
  const listRows = isShortList(options)
    ? options.flatMap((option) => optionRows(option, size.columns)).length
    : clamp(room - Math.min(body.length, 4), 2, Math.min(options.length, LIST_ROWS + 1));
  const fits = body.length <= room - listRows;
  // A body that scrolls gives one row to saying so.
  const bodyRows = fits ? body.length : Math.max(1, room - listRows - 1);
  return { options, body, runOn, reason, listRows, bodyRows, maxScroll: Math.max(0, body.length - bodyRows) };
}
