import { distance } from 'fastest-levenshtein';
import type { UnknownKey } from './unknown-keys.ts';

const plain = (key: string): string => key.toLowerCase().replace(/[-_]/g, '');

/** The allowed key that was probably meant. */
export function nearestKey({ path, known }: UnknownKey): string | undefined {
  const given = plain(path.at(-1) ?? '');
  const [nearest] = known.map((key) => ({ key, edits: distance(given, plain(key)) })).sort((a, b) => a.edits - b.edits);
  return nearest && nearest.edits <= Math.max(2, given.length / 3) ? nearest.key : undefined;
}
