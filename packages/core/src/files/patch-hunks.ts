import { ToolError } from '@tongs/foundation';
import { splitLines } from '../diff/index.ts';
import { closestLines } from './closest.ts';
import { indentCorrector } from './indent.ts';
import { carryOver, lineEndAt, withLf } from './line-ends.ts';
import { gistOf, runsOf } from './match.ts';
import type { Hunk } from './patch-syntax.ts';

const joined = (lines: string[]): string => lines.map((line) => `${line}\n`).join('');

/** Each hunk is looked for after the one before it. */
export function applyHunks(text: string, hunks: Hunk[]): { text: string; loose: boolean } {
  const lineEnd = lineEndAt(text, 0);
  const unended = text !== '' && !text.endsWith('\n');
  const lines = splitLines(unended ? text + lineEnd : text);
  const bare = lines.map((line) => line.replace(/\r?\n$/, ''));
  let result = '';
  let position = 0;
  let loose = false;
  for (const [index, hunk] of hunks.entries()) {
    const start = place(bare, hunk, position, index > 0);
    const actual = lines.slice(start, start + hunk.old.length).join('');
    const asked = joined(hunk.old);
    const exact = withLf(actual) === asked;
    const adapt = exact ? undefined : indentCorrector(asked, actual);
    result += lines.slice(position, start).join('') + carryOver(actual, asked, joined(hunk.new), lineEnd, adapt);
    position = start + hunk.old.length;
    loose ||= !exact;
  }
  result += lines.slice(position).join('');
  return { text: unended ? result.replace(/\r?\n$/, '') : result, loose };
}

function place(lines: string[], { anchors, old, atEnd }: Hunk, after: number, follows: boolean): number {
  const notFound = (wanted: string): ToolError =>
    new ToolError(
      `These lines were not found:\n${wanted}\nThe closest lines:\n${closestLines(lines.join('\n'), wanted)}`,
    );
  let from = after;
  for (const [depth, anchor] of anchors.entries()) {
    const next = (matches: (gist: string) => boolean): number =>
      lines.findIndex((line, i) => i >= from && matches(gistOf(line)));
    const whole = next((gist) => gist === gistOf(anchor));
    const found = whole < 0 ? next((gist) => gist.startsWith(gistOf(anchor))) : whole;
    if (found >= 0) from = found + (old.length && depth === anchors.length - 1 ? 0 : 1);
    // Two hunks in one function repeat its anchor, which by then lies behind.
    else if (!lines.some((line) => gistOf(line).startsWith(gistOf(anchor)))) throw notFound(anchor);
  }
  if (!old.length) return anchors.length && !atEnd ? from : lines.length;
  if (atEnd) from = Math.max(from, lines.length - old.length);

  const first = runsOf(lines, old, from).next().value;
  // The format gives the first exact match after an anchor or an earlier hunk. With neither, it would be a guess.
  if (first !== undefined && (anchors.length || follows)) return first;
  const starts = [
    ...(first === undefined ? runsOf(lines.map(gistOf), old.map(gistOf), from) : runsOf(lines, old, from)),
  ];
  if (starts[0] === undefined) throw notFound(old.join('\n'));
  if (starts.length === 1) return starts[0];
  const where = starts.slice(0, 20).map((start) => start + 1);
  throw new ToolError(`A hunk matches at lines ${where.join(', ')}. Add context or an "@@ line" to make it unique.`);
}
