import { type LineChange, lineChanges, splitLines } from './lines.ts';

export type Merged = { text: string } | { conflictLines: number[] };

/**
 * Three-way merge by lines. Unlike git's, it lets changes to neighbouring lines both stand, and takes any bytes.
 * The lines of a conflict are counted in `ours`.
 */
export function mergeText(base: string, ours: string, theirs: string): Merged {
  const baseLines = splitLines(base);
  const ourChanges = lineChanges(baseLines, splitLines(ours));
  const theirChanges = lineChanges(baseLines, splitLines(theirs)).filter(
    (theirChange) => !ourChanges.some((ourChange) => same(ourChange, theirChange)),
  );

  const conflictLines: number[] = [];
  let shift = 0;
  for (const change of ourChanges) {
    if (theirChanges.some((other) => overlap(change, other))) conflictLines.push(change.start + shift + 1);
    shift += change.lines.length - (change.end - change.start);
  }
  if (conflictLines.length) return { conflictLines };

  const pieces: string[] = [];
  let position = 0;
  for (const { start, end, lines } of [...ourChanges, ...theirChanges].sort(byPosition)) {
    pieces.push(baseLines.slice(position, start).join(''), lines.join(''));
    position = end;
  }
  pieces.push(baseLines.slice(position).join(''));
  // One side ended the file without a line end where the other added lines.
  const ended = (piece: string, i: number, all: string[]): string =>
    i < all.length - 1 && !piece.endsWith('\n') ? `${piece}\n` : piece;
  return { text: pieces.filter(Boolean).map(ended).join('') };
}

const byPosition = (a: LineChange, b: LineChange): number => a.start - b.start || a.end - b.end;

const same = (a: LineChange, b: LineChange): boolean => !byPosition(a, b) && a.lines.join('') === b.lines.join('');

/** Two insertions at one place overlap too: nothing says which comes first. */
const overlap = (a: LineChange, b: LineChange): boolean => (a.start < b.end && b.start < a.end) || !byPosition(a, b);
