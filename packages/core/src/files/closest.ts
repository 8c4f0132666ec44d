import { clipLine } from './clip.ts';

const MAX_SHOWN_LINES = 12;
const MIN_TELLING_LENGTH = 8;
const MAX_SHOWN_WIDTH = 240;
/** Neighbouring characters are hashed to this many kinds of pair, so that tables can stand in for sets. */
const PAIRS = 2 ** 16;

/** The numbered lines that share the most with `wanted`, to help a model correct it. */
export function closestLines(text: string, wanted: string): string {
  const lines = text.replace(/\n$/, '').split('\n');
  const wantedLines = wanted.split('\n', MAX_SHOWN_LINES);
  const [first, count] = rewrapped(lines, wanted) ?? [bestOf(scoresOf(lines, wantedLines)), wantedLines.length];
  const from = Math.max(0, first - 1);
  return lines
    .slice(from, first + Math.min(count, 3 * MAX_SHOWN_LINES) + 1)
    .map((line, i) => `${from + i + 1}\t${clipLine(line, MAX_SHOWN_WIDTH)}`)
    .join('\n');
}

const bestOf = (scores: Float64Array): number => scores.indexOf(scores.reduce((a, b) => Math.max(a, b)));

/** Without what a formatter adds, drops or swaps. */
const bare = (text: string): string => text.replace(/[\s,;()'"`\\]+/g, '');

/** The first line and the number of lines that hold `wanted`, if a formatter has only split or joined its lines. */
function rewrapped(lines: string[], wanted: string): [number, number] | undefined {
  const sought = bare(wanted);
  if (sought.length < MIN_TELLING_LENGTH) return undefined;
  const bareLines = lines.map(bare);
  const start = bareLines.join('').indexOf(sought);
  if (start < 0) return undefined;
  const lineAt = (position: number): number => {
    let left = position;
    return bareLines.findIndex(({ length }) => {
      left -= length;
      return left < 0;
    });
  };
  const first = lineAt(start);
  return [first, lineAt(start + sought.length - 1) - first + 1];
}

/** For each line, how many pairs of characters the lines from there on share with the wanted ones, for their length. */
function scoresOf(lines: string[], wantedLines: string[]): Float64Array {
  const pairsOf = pairReader();
  const wantedPairs = wantedLines.map(pairsOf);
  const holders: (number[] | undefined)[] = Array(PAIRS).fill(undefined);
  for (const [i, pairs] of wantedPairs.entries())
    for (const pair of pairs) holders[pair] = [...(holders[pair] ?? []), i];

  const scores = new Float64Array(lines.length);
  for (const [index, line] of lines.entries()) {
    const pairs = pairsOf(line);
    for (const pair of pairs) {
      const sharing = holders[pair];
      if (!sharing) continue;
      for (const i of sharing) {
        if (i <= index)
          scores[index - i] = (scores[index - i] ?? 0) + 1 / (pairs.length + (wantedPairs[i]?.length ?? 0));
      }
    }
  }
  return scores;
}

/** Lists the different pairs in a line. */
function pairReader(): (line: string) => number[] {
  const lastSeenIn = new Uint32Array(PAIRS);
  let count = 0;
  return (line) => {
    const gist = line.trim().slice(0, MAX_SHOWN_WIDTH);
    const pairs: number[] = [];
    count++;
    for (let i = 0; i < gist.length; i++) {
      const pair = (gist.charCodeAt(i) * 251 + (i + 1 < gist.length ? gist.charCodeAt(i + 1) : 0)) % PAIRS;
      if (lastSeenIn[pair] !== count) pairs.push(pair);
      lastSeenIn[pair] = count;
    }
    return pairs;
  };
}
