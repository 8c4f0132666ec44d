// How a transaction ends. Both ways go only by the journal and the disk, so they can be repeated after any crash.
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  unlinkSync,
  utimesSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { codeOf, messageOf, UserError } from '@tongs/foundation';
import { namesIn, onDisk } from '@tongs/foundation/paths';
import { randomHex } from '@tongs/foundation/random';
import { setAttributes } from '../files/attributes.ts';
import { overwrite } from '../files/save.ts';
import { captureNow, lastChangeOf, statHere, statOrNothing } from './capture.ts';
import { type Change, oidOf, type State, sameState, versionOf } from './state.ts';
import type { BlobStore } from './store.ts';

/** Its paths are absolute. */
export interface Entry extends Change {
  /** Where the new thing waits, and where the old one does. */
  staged: string;
  backup: string;
  /** The backup of another entry, which is this one's new thing. */
  moved?: string;
  /** The file is written over, and its way back is the store. */
  inPlace?: boolean;
}

/** Parents come first. */
export interface Journal {
  entries: Entry[];
  /** The folders that change, or that must be made writable for a while. They get their modes last. */
  folders: Change[];
  committed?: boolean;
}

type Warn = (text: string) => void;

export function openFolders({ folders }: Journal): void {
  for (const { path, before, after } of folders) {
    const stats = statHere(path);
    const changesMode = before?.kind === after?.kind;
    // Where it is only the mode that changes, this is the proof that it can.
    if (stats?.isDirectory() && (changesMode || (stats.mode & 0o700) !== 0o700))
      chmodSync(onDisk(path), stats.mode | 0o700);
  }
}

function closeFolders({ folders }: Journal, side: 'before' | 'after'): void {
  for (const { path, [side]: state } of folders.toReversed()) {
    if (state?.kind !== 'folder') continue;
    const now = captureNow(path).state;
    if (now?.kind !== 'folder' || sameState(now, state)) continue;
    setAttributes(path, state.attributes);
    chmodSync(onDisk(path), state.mode);
  }
}

export function rewrite(path: string, bytes: Buffer, state: State | undefined): void {
  if (state?.kind !== 'file') return;
  const mode = statOrNothing(path)?.mode ?? 0;
  if (!(mode & 0o200)) chmodSync(onDisk(path), mode | 0o200);
  setAttributes(path, state.attributes);
  overwrite(path, bytes, state.mode);
}

/** Also to another file system, where it appears whole or not at all. */
export function move(from: string, to: string): void {
  try {
    renameSync(onDisk(from), onDisk(to));
  } catch (error) {
    if (codeOf(error) !== 'EXDEV') throw error;
    try {
      const { atime, mtime } = statSync(onDisk(from));
      copyFileSync(onDisk(from), onDisk(`${to}.part`));
      utimesSync(onDisk(`${to}.part`), atime, mtime);
      renameSync(onDisk(`${to}.part`), onDisk(to));
    } finally {
      rmSync(onDisk(`${to}.part`), { force: true });
    }
    unlinkSync(onDisk(from));
  }
}

/** Puts the tree back as it was. What somebody has written after `diedBy` stays. */
export async function rollBack(journal: Journal, store: BlobStore, warn: Warn, diedBy = Infinity): Promise<void> {
  const { entries } = journal;
  const overwritten = await store.load(entries.flatMap(({ inPlace, before }) => (inPlace && oidOf(before)) || []));
  for (const { path, before, after, staged, backup, moved, inPlace } of entries.toReversed()) {
    const now = after && captureNow(path).state;
    if (!now || sameState(now, before)) continue;
    const bytes = inPlace && overwritten.get(oidOf(before) ?? '');
    const isOurs = sameState(now, after);
    if (bytes && (isOurs || lastChangeOf(path) <= diedBy)) rewrite(path, bytes, before);
    else if (after.kind === 'folder') {
      if (now.kind === 'folder' && !namesIn(path).length) rmdirSync(onDisk(path));
    } else if (!statOrNothing(moved ?? staged) && (!before || before.kind === 'folder' || statOrNothing(backup))) {
      if (after.kind === 'uncovered' && isVersion(path, after, diedBy))
        renameSync(onDisk(path), onDisk(moved ?? staged));
      else if (isOurs) unlinkSync(onDisk(path));
    }
  }
  for (const { path, before, backup } of entries) {
    const isFree = (): boolean => !!statHere(dirname(path))?.isDirectory() && !statOrNothing(path);
    if (before?.kind === 'folder') {
      if (isFree()) mkdirSync(onDisk(path), 0o700);
    } else if (statOrNothing(backup)) {
      if (isFree()) renameSync(onDisk(backup), onDisk(path));
      else keepBeside(backup, path, 'has been changed since', warn);
    }
  }
  for (const { path, after, staged } of entries) discard(staged, path, after, store, warn);
  closeFolders(journal, 'before');
}

/** Ends the transaction of a tongs that was killed. */
export async function resume(journal: Journal, store: BlobStore, warn: Warn, diedBy: number): Promise<void> {
  try {
    openFolders(journal);
    if (journal.committed) return cleanUp(journal, store, warn);
    await rollBack(journal, store, warn, diedBy);
    warn('An undo, redo or merge had been interrupted. The files are back as they were before it.');
  } catch (error) {
    throw new UserError(`An interrupted undo, redo or merge cannot be ended: ${messageOf(error)}. Mend that first.`);
  }
}

/** A copy from another file system has a new inode, and is known by its age. */
const isVersion = (path: string, state: State, diedBy: number): boolean =>
  !!versionOf(state)?.startsWith(`${statOrNothing(path)?.ino} `) || lastChangeOf(path) <= diedBy;

/** Ends a transaction that stands. */
export function cleanUp(journal: Journal, store: BlobStore, warn: Warn): void {
  for (const { path, before, backup } of journal.entries) discard(backup, path, before, store, warn);
  closeFolders(journal, 'after');
}

/** What the store does not hold is set aside, never removed. */
function discard(temporary: string, path: string, state: State | undefined, store: BlobStore, warn: Warn): void {
  const version = versionOf(state);
  if (version) rmSync(onDisk(`${temporary}.part`), { force: true });
  if (!statOrNothing(temporary)) return;
  if (!version) return void unlinkSync(onDisk(temporary));
  try {
    mkdirSync(dirname(store.asidePath(version)), { recursive: true, mode: 0o700 });
    move(temporary, store.asidePath(version));
  } catch (error) {
    keepBeside(temporary, path, `does not fit into the checkpoint store (${messageOf(error)})`, warn);
  }
}

function keepBeside(temporary: string, path: string, why: string, warn: Warn): void {
  const kept = join(dirname(temporary), `${basename(path).slice(0, 60)}.kept-${randomHex(6)}`);
  renameSync(onDisk(temporary), onDisk(kept));
  warn(`${path} ${why}, so its earlier version is now ${kept}.`);
}
