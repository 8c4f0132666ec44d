import { lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { type ChangedFile, UserError } from '@tongs/foundation';
import { decode, encode } from '@tongs/foundation/files';
import { isSecretFile } from '@tongs/foundation/paths';
import { fileDiff, splitLines } from '../diff/index.ts';
import { binaryTypeOf } from '../files/sniff.ts';
import { isGenerated } from './generated.ts';

const MAX_SHOWN_BYTES = 2 ** 21;
export const MAX_READ_BYTES = 2 ** 25;

/** A file's content, or in words what stands in its place. Nothing for an absent file. */
export type Side = Buffer | string | undefined;

/** A file as it was, and as it is on the disk. */
export interface FilePair {
  path: string;
  before: Side;
  after: Side;
  /** The permission bits that it had. */
  mode?: number;
  /** Says how they changed. */
  modes?: string;
  note?: string;
  /** What a checkout of the old side would write. */
  checkOut?(): Promise<Side | { target: string }>;
}

/** The files of a change, which are read a few at a time. */
export interface Listing {
  count: number;
  base?: string;
  read(from: number, to: number): Promise<FilePair[]>;
}

export const modeNote = (before: number, after: number): string | undefined =>
  before === after ? undefined : `mode ${before.toString(8)} became ${after.toString(8)}`;

export const sameSide = (a: Side, b: Side): boolean =>
  Buffer.isBuffer(a) && Buffer.isBuffer(b) ? a.equals(b) : a === b;

export function readNow(path: string): Side {
  try {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return `link to ${readlinkSync(path)}`;
    if (stats.isDirectory()) return undefined;
    return !stats.isFile()
      ? 'no ordinary file'
      : stats.size > MAX_READ_BYTES
        ? 'too large to show'
        : readFileSync(path);
  } catch (error) {
    return /^ENO(ENT|TDIR)$/.test(`${(error as NodeJS.ErrnoException).code}`) ? undefined : 'unreadable';
  }
}

const obstacleIn = (side: Side): string | undefined =>
  typeof side !== 'object'
    ? side
    : side.length > MAX_SHOWN_BYTES
      ? 'too large to show'
      : binaryTypeOf(side) && 'binary';

export function changedFile({ path, before, after, modes, note }: FilePair, version: string): ChangedFile {
  const hidden = isSecretFile(path) ? 'it may hold secrets' : (obstacleIn(after) ?? obstacleIn(before));
  const [old, fresh] = [before, after].map((side) => side && (hidden ? '' : decode(side as Buffer).text));
  const newEnds = old && fresh && old.includes('\r\n') !== fresh.includes('\r\n') && 'line ends changed';
  const notes = [hidden, newEnds, modes, note].filter(Boolean).join(' · ') || undefined;
  return { ...fileDiff(path, old, fresh), version, note: notes, generated: isGenerated(path, fresh ?? old) };
}

/** The file's content with one hunk as it was, and every other byte as it is. */
export function withoutHunk({ path, before, after }: FilePair, hunk: ChangedFile['hunks'][number]): Buffer {
  const [old, fresh] = [decode(before as Buffer), decode(after as Buffer)];
  const count = (without: string): number => hunk.lines.filter((line) => line[0] !== without).length;
  const lines = splitLines(fresh.text);
  const restored = splitLines(old.text).slice(hunk.oldStart - 1, hunk.oldStart - 1 + count('+'));
  if (fresh.encoding.charset === 'latin1' && /[\u0100-\uffff]/.test(restored.join('')))
    throw new UserError(`The encoding of ${path} has changed, so only the whole file can be reverted.`);
  const kept = [lines.slice(0, hunk.newStart - 1), restored, lines.slice(hunk.newStart - 1 + count('-'))];
  return encode(kept.flat().join(''), fresh.encoding);
}
