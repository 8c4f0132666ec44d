import { lineChanges } from '../diff/index.ts';
import type { Diagnostic } from './protocol.ts';

export interface FileState {
  text: string;
  errors: Diagnostic[];
}

interface Placed {
  error: Diagnostic;
  /** The same in both versions for a line that stayed, and for all lines of one replaced stretch. */
  place: string | undefined;
  line: string;
}

/** What makes two errors the same one, from the surest sign to the weakest. */
const IDENTITIES: ((placed: Placed) => unknown[])[] = [
  ({ error, place, line }) => [error.message, place, line],
  // Its line was edited.
  ({ error, place }) => [error.message, place],
  // Its line was moved.
  ({ error, line }) => [error.message, line],
  // Its message quotes something that changed, such as a type or a line number.
  ({ error, place, line }) => [
    error.code ?? error.message.replace(/\d+/g, ''),
    place,
    line,
    error.range.start.character,
  ],
];

/** The errors of `after` that have no counterpart in `before`. Each old error excuses one new one. */
export function introducedErrors(before: FileState, after: FileState): Diagnostic[] {
  if (!before.errors.length || !after.errors.length) return after.errors;
  const [oldLines, newLines] = [before.text.split('\n'), after.text.split('\n')];
  const [oldPlaces, newPlaces] = placesOf(oldLines, newLines);
  const placed = (errors: Diagnostic[], lines: string[], places: string[]): Placed[] =>
    errors.map((error) => {
      const row = Math.min(error.range.start.line, lines.length - 1);
      return { error, place: places[row], line: lines[row]?.trim() ?? '' };
    });

  let old = placed(before.errors, oldLines, oldPlaces);
  let fresh = placed(after.errors, newLines, newPlaces);
  for (const identity of IDENTITIES) {
    const keyOf = (item: Placed): string => JSON.stringify(identity(item));
    const unmatched = new Map<string, Placed[]>();
    for (const item of old) unmatched.set(keyOf(item), [...(unmatched.get(keyOf(item)) ?? []), item]);
    fresh = fresh.filter((item) => !unmatched.get(keyOf(item))?.pop());
    old = [...unmatched.values()].flat();
  }
  return fresh.map(({ error }) => error);
}

function placesOf(oldLines: string[], newLines: string[]): [string[], string[]] {
  const oldPlaces = oldLines.map((_, line) => `line ${line}`);
  const pieces: string[][] = [];
  let position = 0;
  for (const { start, end, lines } of lineChanges(oldLines, newLines)) {
    oldPlaces.fill(`stretch ${start}`, start, end);
    pieces.push(
      oldPlaces.slice(position, start),
      lines.map(() => `stretch ${start}`),
    );
    position = end;
  }
  return [oldPlaces, [...pieces, oldPlaces.slice(position)].flat()];
}
