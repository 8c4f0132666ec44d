import { ToolError } from '@tongs/foundation';
import { closestLines } from './closest.ts';
import { indentCorrector } from './indent.ts';
import { carryOver, lineEndAt, withLf } from './line-ends.ts';
import { findMatches, type Matches, occurrences, type Span } from './match.ts';
import type { Replacement } from './tools.ts';

export interface Replaced {
  text: string;
  count: number;
  ignoring?: Matches['ignoring'];
}

const MAX_LISTED_LINES = 20;

/** Changes only the characters that the replacement names. */
export function replaceIn(text: string, { old_string, new_string, replace_all }: Replacement): Replaced {
  // A model that spells out the file's carriage returns means them; any other matches either line end.
  const literal = old_string.includes('\r') && text.includes(old_string);
  const view = literal ? text : withLf(text);
  const [asked, wanted] = literal ? [old_string, new_string] : [withLf(old_string), withLf(new_string)];
  const { spans, ignoring } = literal ? { spans: occurrences(view, asked) } : findMatches(view, asked);
  if (!spans.length) throw new ToolError(`old_string was not found. The closest lines:\n${closestLines(view, asked)}`);
  if (spans.length > 1 && (ignoring || !replace_all)) throw ambiguous(view, spans, ignoring);

  const inText = literal ? (index: number): number => index : positionsIn(text);
  let result = '';
  let position = 0;
  let count = 0;
  let lastEnd = 0;
  for (const span of spans) {
    if (span.start < lastEnd) continue;
    lastEnd = span.end;
    const [start, end] = [inText(span.start), inText(span.end)];
    const actual = text.slice(start, end);
    const adapt = ignoring === 'whitespace' ? indentCorrector(asked, actual) : undefined;
    const lineEnd = view.length < text.length && wanted.includes('\n') ? lineEndAt(text, start) : '\n';
    result += text.slice(position, start) + (literal ? wanted : carryOver(actual, asked, wanted, lineEnd, adapt));
    position = end;
    count++;
  }
  return { text: result + text.slice(position), count, ignoring };
}

/** Maps ascending positions in `withLf(text)` to positions in `text`. */
function positionsIn(text: string): (index: number) => number {
  let dropped = 0;
  let next = text.indexOf('\r\n');
  return (index) => {
    for (; next >= 0 && next < index + dropped; dropped++) next = text.indexOf('\r\n', next + 2);
    return index + dropped;
  };
}

function ambiguous(text: string, spans: Span[], ignoring: Matches['ignoring']): ToolError {
  const lines = spans.slice(0, MAX_LISTED_LINES).map(({ start }) => occurrences(text.slice(0, start), '\n').length + 1);
  const where = `${spans.length} times, at lines ${lines.join(', ')}${spans.length > lines.length ? ' and more' : ''}`;
  return new ToolError(
    ignoring
      ? `old_string has no exact match, and ignoring ${ignoring} it occurs ${where}. Copy it exactly, with more lines around it.`
      : `old_string occurs ${where}. Add lines around it to make it unique, or set replace_all.`,
  );
}
