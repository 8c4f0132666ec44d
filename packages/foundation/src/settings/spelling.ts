import { distance } from 'fastest-levenshtein';

const plain = (key: string): string => key.toLowerCase().replace(/[-_]/g, '');

/** The known name that was probably meant. */
export function nearestName(written: string, known: string[]): string | undefined {
  const given = plain(written);
  const [nearest] = known.map((key) => ({ key, edits: distance(given, plain(key)) })).sort((a, b) => a.edits - b.edits);
  return nearest && nearest.edits <= Math.max(2, given.length / 3) ? nearest.key : undefined;
}
