import { dirname } from 'node:path';
import type { RankedFile } from './rank.ts';

/** No file's line and no name is shorter, which bounds how many need to be considered. */
const LEAST_FILE_TOKENS = 5;
const LEAST_NAME_TOKENS = 1.5;

/** Past this, a file's outline serves better. */
const MAX_NAMES = 30;

interface Entry {
  path: string;
  name: string;
  value: number;
}

interface Folder {
  folders: Map<string, Folder>;
  files: [name: string, names: string[]][];
}

/** Each further file of a folder, and each further name of a file, tells less than the one before. */
function bestEntries(files: RankedFile[], mayShow: (path: string) => boolean, budget: number): Entry[] {
  const seen = new Map<string, number>();
  const byValue = (a: { value: number }, b: { value: number }): number => b.value - a.value;
  const discounted = files
    .toSorted((a, b) => b.score - a.score)
    .map((file) => {
      const folder = dirname(file.path);
      const place = (seen.get(folder) ?? 0) + 1;
      seen.set(folder, place);
      return { file, value: file.score / place };
    });

  const entries: Entry[] = [];
  let room = budget;
  for (const { file, value } of discounted.sort(byValue)) {
    if (room <= 0) break;
    if (!mayShow(file.path)) continue;
    room -= LEAST_FILE_TOKENS;
    for (const [i, { name, worth }] of file.names(MAX_NAMES).entries())
      entries.push({ path: file.path, name, value: (value * Math.sqrt(worth)) / (i + 1) });
  }
  return entries.sort(byValue).slice(0, Math.ceil(budget / LEAST_NAME_TOKENS));
}

/** The entries' names by path, in the order of the paths. */
function byFile(entries: Entry[]): MappedFile[] {
  const files = new Map<string, string[]>();
  for (const { path, name } of entries) files.set(path, [...(files.get(path) ?? []), name]);
  return [...files].map(([path, names]) => ({ path, names })).sort((a, b) => (a.path < b.path ? -1 : 1));
}

export interface MappedFile {
  path: string;
  names: string[];
}

/** An indented tree. A folder with a single child shares its line. */
export function drawTree(files: MappedFile[]): string {
  const top: Folder = { folders: new Map(), files: [] };
  for (const { path, names } of files) {
    const parts = path.split('/');
    let folder = top;
    for (const part of parts.slice(0, -1)) {
      const child = folder.folders.get(part) ?? { folders: new Map(), files: [] };
      folder.folders.set(part, child);
      folder = child;
    }
    folder.files.push([parts.at(-1) ?? path, names]);
  }
  const draw = (folder: Folder, lead: string, indent: string): string[] => [
    ...folder.files.map(([name, names]) => `${lead}${name}: ${names.join(' ')}`),
    ...[...folder.folders].flatMap(([name, child]) =>
      child.files.length + child.folders.size === 1
        ? draw(child, `${lead}${name}/`, indent)
        : [`${lead}${name}/`, ...draw(child, `${indent} `, `${indent} `)],
    ),
  ];
  return draw(top, '', '').join('\n');
}

/** The most valuable names for which `tokensOf` stays within the budget. */
export function cutToBudget(
  files: RankedFile[],
  mayShow: (path: string) => boolean,
  budget: number,
  tokensOf: (shown: MappedFile[]) => number,
): MappedFile[] {
  const entries = bestEntries(files, mayShow, budget);
  const first = (count: number): MappedFile[] => byFile(entries.slice(0, count));
  return first(mostThatFit(entries.length, (count) => tokensOf(first(count)) <= budget));
}

/** The highest count up to `limit` that `fits`, by bisection. */
export function mostThatFit(limit: number, fits: (count: number) => boolean): number {
  let [enough, tooMany] = [0, limit + 1];
  while (tooMany - enough > 1) {
    const count = (enough + tooMany) >> 1;
    if (fits(count)) enough = count;
    else tooMany = count;
  }
  return enough;
}
