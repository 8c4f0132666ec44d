import { lstatSync, readFileSync, readlinkSync, type Stats } from 'node:fs';
import { dirname } from 'node:path';
import { codeOf } from '@tongs/foundation';
import { isRaw, onDisk, pathFrom, realPath } from '@tongs/foundation/paths';
import { hashBlob } from '../blob-id/index.ts';
import { attributesOf, LABEL } from '../files/attributes.ts';
import type { State } from './state.ts';

/** The file tools have the same limit, so all that they change is covered. */
export const MAX_FILE_BYTES = 64 * 2 ** 20;

/** File times move in ticks, so a second change within one does not show. */
export const TICK_MS = 20;

export interface Captured {
  state?: State;
  bytes?: Buffer;
}

export const versionFrom = ({ ino, size, mtimeMs }: Stats): string => `${ino} ${size} ${mtimeMs}`;

export const uncovered = (why: string, stats?: Stats): State & { kind: 'uncovered' } => ({
  kind: 'uncovered',
  why,
  version: stats && versionFrom(stats),
});

export const fileState = (path: string, oid: string, mode: number): State => ({
  kind: 'file',
  oid,
  mode: mode & 0o7777,
  attributes: keptAttributes(path),
});

const keptAttributes = (path: string) => attributesOf(path, (name) => !LABEL.test(name));

export function statOrNothing(path: string): Stats | undefined {
  try {
    return lstatSync(onDisk(path), { throwIfNoEntry: false });
  } catch (error) {
    if (codeOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

export function capture(path: string, stats: Stats): Captured & { state: State } {
  const mode = stats.mode & 0o7777;
  if (stats.isDirectory()) return { state: { kind: 'folder', mode, attributes: keptAttributes(path) } };
  try {
    if (stats.isSymbolicLink()) return { state: { kind: 'link', target: targetOf(path) } };
    // A socket or a pipe holds nothing.
    if (!stats.isFile()) return { state: { ...uncovered('it is not a regular file'), rebuildable: 'build' } };
    if (stats.size > MAX_FILE_BYTES) return { state: uncovered('it is larger than 64 MB', stats) };
    return captureFile(path, mode);
  } catch (error) {
    return unreadable(path, error);
  }
}

export function captureFile(path: string, mode: number): Captured & { state: State } {
  try {
    const bytes = readFileSync(onDisk(path));
    return { state: fileState(path, hashBlob(bytes), mode), bytes };
  } catch (error) {
    return unreadable(path, error);
  }
}

const unreadable = (path: string, error: unknown) => ({
  state: uncovered(`it could not be read (${codeOf(error)})`, statOrNothing(path)),
});

export const targetOf = (link: string): string => pathFrom(readlinkSync(onDisk(link), 'buffer'));

/** What lies beyond a link is somewhere else, and counts as absent here. */
export function statHere(path: string): Stats | undefined {
  const folder = dirname(path);
  const isHere = isRaw(folder) ? statHere(folder)?.isDirectory() : realPath(folder) === folder;
  return isHere ? statOrNothing(path) : undefined;
}

export function captureNow(path: string): Captured {
  const stats = statHere(path);
  return stats ? capture(path, stats) : {};
}

/** The latest time at which a path can have changed. Of one that is gone, only its folder tells. */
export const lastChangeOf = (path: string): number => statOrNothing(path)?.ctimeMs ?? lastChangeOf(dirname(path));
