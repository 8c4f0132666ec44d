import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { readableEntries } from '@tongs/foundation/paths';
import { gistOf } from './match.ts';

const looksOf = (name: string): string => gistOf(name.normalize());

/**
 * The path, or if it is absent the only one that looks the same. Names hold spaces, quotes and accents that a model
 * cannot tell from the usual ones: macOS puts U+202F into that of a screenshot.
 */
export function lookAlikeOf(path: string): string {
  const folder = dirname(path);
  if (folder === path || existsSync(path)) return path;
  const found = lookAlikeOf(folder);
  const wanted = looksOf(basename(path));
  const [only, another] = readableEntries(found).filter(({ name }) => looksOf(name) === wanted);
  return only && !another ? join(found, only.name) : path;
}
