import { lstatSync, readFileSync, readlinkSync, type Stats } from 'node:fs';
import { dirname } from 'node:path';
import { codeOf } from '@tongs/foundation';
import { realPath } from '@tongs/foundation/paths';
import { hashBlob } from '../blob-id/index.ts';
import type { State } from './state.ts';

/** The file tools have the same limit, so all that they change is covered. */
export const MAX_FILE_BYTES = 64 * 2 ** 20;

export interface Captured {
  state?: State;
  bytes?: Buffer;
}

export const uncovered = (why: string, stats?: Stats): State => ({
  kind: 'uncovered',
  why,
  version: stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`,
});

export function statOrNothing(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (codeOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

export function capture(path: string, stats: Stats): Captured & { state: State } {
  const mode = stats.mode & 0o7777;
  if (stats.isDirectory()) return { state: { kind: 'folder', mode } };
  try {
    if (stats.isSymbolicLink()) return { state: { kind: 'link', target: readlinkSync(path) } };
    if (!stats.isFile()) return { state: uncovered('it is not a regular file') };
    if (stats.size > MAX_FILE_BYTES) return { state: uncovered('it is larger than 64 MB', stats) };
    const bytes = readFileSync(path);
    return { state: { kind: 'file', oid: hashBlob(bytes), mode }, bytes };
  } catch (error) {
    return { state: uncovered(`it could not be read (${codeOf(error)})`, stats) };
  }
}

/** What lies beyond a link is somewhere else, and counts as absent here. */
export function captureNow(path: string): Captured {
  const stats = realPath(dirname(path)) === dirname(path) ? statOrNothing(path) : undefined;
  return stats ? capture(path, stats) : {};
}
