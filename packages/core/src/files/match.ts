import { splitLines } from '../diff/index.ts';

export interface Span {
  start: number;
  end: number;
}

export interface Matches {
  spans: Span[];
  /** What had to be ignored to find them. */
  ignoring?: 'quotes' | 'whitespace';
}

/** Each character maps to one character, so positions stay as they are. */
const plainPunctuation = (text: string): string =>
  text
    .replace(/[\u2018-\u201B]/g, "'")
    .replace(/[\u201C-\u201F]/g, '"')
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/[\u00A0\u2002-\u200A\u202F]/g, ' ');

/** What a line is compared by in a loose match. */
export const gistOf = (line: string): string => plainPunctuation(line).trim();

/** The strictest way of matching that finds anything decides. Both texts have LF line ends. */
export function findMatches(text: string, wanted: string): Matches {
  const exact = occurrences(text, wanted);
  if (exact.length) return { spans: exact };
  const plain = occurrences(plainPunctuation(text), plainPunctuation(wanted));
  if (plain.length) return { spans: plain, ignoring: 'quotes' };
  return { spans: wanted.trim() ? sameLines(text, wanted) : [], ignoring: 'whitespace' };
}

/** They do not overlap, unless there are just two: one that overlaps the only other makes an edit ambiguous too. */
export function occurrences(text: string, wanted: string): Span[] {
  const starts: number[] = [];
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + wanted.length)) starts.push(at);
  if (starts.length === 1) starts.push(text.indexOf(wanted, (starts[0] as number) + 1));
  return starts.filter((start) => start >= 0).map((start) => ({ start, end: start + wanted.length }));
}

function sameLines(text: string, wanted: string): Span[] {
  const lines = splitLines(text);
  const wantedGists = splitLines(wanted).map(gistOf);
  const offsets = [0];
  for (const line of lines) offsets.push((offsets.at(-1) as number) + line.length);
  const gists = splitLines(plainPunctuation(text)).map((line) => line.trim());
  return Array.from(runsOf(gists, wantedGists), (first) => {
    const end = offsets[first + wantedGists.length] as number;
    return { start: offsets[first] as number, end: text[end - 1] === '\n' && !wanted.endsWith('\n') ? end - 1 : end };
  });
}

/** Where `wanted` starts in `lines`. Knuth-Morris-Pratt keeps this linear in a file whose lines repeat. */
export function* runsOf(lines: string[], wanted: string[], from = 0): Generator<number, undefined> {
  const fallbacks = [0, 0];
  const extended = (matched: number, line: string): number => {
    let length = matched;
    while (length && wanted[length] !== line) length = fallbacks[length] as number;
    return wanted[length] === line ? length + 1 : 0;
  };
  for (const line of wanted.slice(1)) fallbacks.push(extended(fallbacks.at(-1) as number, line));
  for (let index = from, matched = 0; index < lines.length; index++) {
    matched = extended(matched, lines[index] as string);
    if (matched === wanted.length) yield index + 1 - matched;
  }
}
