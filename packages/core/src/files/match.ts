import { splitLines } from '../diff/index.ts';
import { clipLine } from './clip.ts';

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

/** Overlapping ones count, since they make an edit just as ambiguous. */
export function occurrences(text: string, wanted: string): Span[] {
  const spans: Span[] = [];
  for (let start = text.indexOf(wanted); start >= 0; start = text.indexOf(wanted, start + 1)) {
    spans.push({ start, end: start + wanted.length });
  }
  return spans;
}

function sameLines(text: string, wanted: string): Span[] {
  const lines = splitLines(text);
  const gists = lines.map(gistOf);
  const wantedGists = splitLines(wanted).map(gistOf);
  const spans: Span[] = [];
  let start = 0;
  for (const [first, line] of lines.entries()) {
    if (wantedGists.every((gist, i) => gist === gists[first + i])) {
      const found = lines.slice(first, first + wantedGists.length).join('');
      spans.push({ start, end: start + (wanted.endsWith('\n') ? found : found.replace(/\n$/, '')).length });
    }
    start += line.length;
  }
  return spans;
}

const MAX_SHOWN_LINES = 12;
const MAX_SHOWN_WIDTH = 240;

/** The numbered lines that share the most with `wanted`, to help a model correct it. */
export function closestLines(text: string, wanted: string): string {
  const lines = text.replace(/\n$/, '').split('\n');
  const wantedPairs = wanted.split('\n', MAX_SHOWN_LINES).map(pairsOf);
  const window: Set<string>[] = lines.slice(0, wantedPairs.length).map(pairsOf);
  let best = { first: 0, score: 0 };
  for (let first = 0; first < lines.length; first++) {
    const score = wantedPairs.reduce((sum, pairs, i) => sum + likeness(pairs, window[i]), 0);
    if (score > best.score) best = { first, score };
    window.shift();
    window.push(pairsOf(lines[first + wantedPairs.length] ?? ''));
  }
  const from = Math.max(0, best.first - 1);
  return lines
    .slice(from, best.first + wantedPairs.length + 1)
    .map((line, i) => `${from + i + 1}\t${clipLine(line, MAX_SHOWN_WIDTH)}`)
    .join('\n');
}

function pairsOf(line: string): Set<string> {
  const gist = line.trim().slice(0, MAX_SHOWN_WIDTH);
  const pairs = new Set<string>();
  for (let i = 0; i < gist.length; i++) pairs.add(gist.slice(i, i + 2));
  return pairs;
}

function likeness(a: Set<string>, b: Set<string> | undefined): number {
  let shared = 0;
  for (const pair of a) if (b?.has(pair)) shared++;
  return shared && shared / (a.size + (b?.size ?? 0));
}
