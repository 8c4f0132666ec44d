// Changes a tree all at once or not at all: journal, stage, swap, commit, and only then delete.
import { chmodSync, mkdirSync, renameSync, rmdirSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { messageOf, UserError } from '@tongs/foundation';
import { onDisk } from '@tongs/foundation/paths';
import { randomHex } from '@tongs/foundation/random';
import { attributesOf, LABEL } from '../files/attributes.ts';
import { losesBySwap, writeCopy } from '../files/save.ts';
import { captureNow, statHere, statOrNothing } from './capture.ts';
import { cleanUp, type Entry, type Journal, move, openFolders, rewrite, rollBack } from './journal.ts';
import { type Change, sameState, versionOf } from './state.ts';
import type { BlobStore } from './store.ts';

const FILES_PER_BREATH = 100;

export interface TransactionPorts {
  store: BlobStore;
  /** It is heeded until the swap begins. */
  signal: AbortSignal;
  /** Leaves the journal where the next start finds it, until it is called without one. */
  declare(journal?: Journal): void;
  /** Stores the journal and what the changes mean in one step. From then on they stand. */
  commit(journal: Journal): void;
  warn(text: string): void;
}

/** Makes `changes`, whose contents are in the store or `fresh`. If it throws, the tree is as it was, or says otherwise. */
export async function transact(root: string, changes: Change[], fresh: Map<string, Buffer>, ports: TransactionPorts) {
  const { store, signal, declare, commit, warn } = ports;
  const journal = journalOf(root, changes);
  let declared = false;
  const reason = (error: unknown): string => messageOf(error).replace(/\.$/, '');
  try {
    await store.putAll(fresh.values(), fresh.size, signal);
    declare(journal);
    declared = true;
    openFolders(journal);
    const inPlace = await stage(journal, store, signal);
    signal.throwIfAborted();
    swap(journal, inPlace);
    commit({ ...journal, committed: true });
  } catch (error) {
    try {
      if (declared) await rollBack(journal, store, warn);
    } catch (second) {
      throw new UserError(
        `It stopped halfway: ${reason(second)}. Mend that, and the next tongs here puts the files back.`,
      );
    }
    forget(declare);
    signal.throwIfAborted();
    throw new UserError(`Nothing was changed: ${reason(error)}. Mend that, and try again.`);
  }
  try {
    cleanUp(journal, store, warn);
    declare();
  } catch (error) {
    warn(`Some temporary files stay until the next tongs starts here: ${reason(error)}.`);
  }
}

/** A journal that stays is only rolled back once more, to no effect. */
function forget(declare: TransactionPorts['declare']): void {
  try {
    declare();
  } catch {
    // The error that stopped the transaction says why.
  }
}

function journalOf(root: string, changes: Change[]): Journal {
  const id = randomHex(8);
  const all = changes
    .map((change) => ({ ...change, path: resolve(root, change.path) }))
    .sort((a, b) => a.path.length - b.path.length);
  const swapped = all.filter(({ before, after }) => before?.kind !== 'folder' || after?.kind !== 'folder');
  const passing = new Set(swapped.map(({ path }) => path));
  // The nearest folder that stays is on the same file system, so that the swap takes only renames.
  const lasting = (path: string): string => (passing.has(path) ? lasting(dirname(path)) : path);
  const entries = swapped.map((change, index): Entry => {
    const name = join(lasting(dirname(change.path)), `.tongs-${id}-${index}`);
    return { ...change, staged: `${name}.new`, backup: `${name}.old`, inPlace: needsWritingInPlace(change) };
  });
  const leaving = new Map(entries.map(({ before, backup }) => [versionOf(before), backup]));
  for (const entry of entries) if (versionOf(entry.after)) entry.moved = leaving.get(versionOf(entry.after));

  const folders = all.filter(({ before, after }) => before?.kind === 'folder' || after?.kind === 'folder');
  const changed = new Set(all.map(({ path }) => path));
  for (const path of new Set(entries.map(({ staged }) => dirname(staged)))) {
    const stats = changed.has(path) ? undefined : statHere(path);
    if (!stats || stats.mode & 0o200 || stats.uid !== process.getuid?.()) continue;
    const { state } = captureNow(path);
    folders.push({ path, before: state, after: state });
  }
  return { entries, folders: folders.sort((a, b) => a.path.length - b.path.length) };
}

/** A new file could not have its other names, its owner or its mount point. */
function needsWritingInPlace({ path, before, after, relinked }: Change): boolean {
  const stats = before?.kind === 'file' && after?.kind === 'file' && !relinked ? statOrNothing(path) : undefined;
  if (!stats) return false;
  const user = process.getuid?.();
  const foreign = user !== 0 && (stats.uid !== user || !process.getgroups?.().includes(stats.gid));
  return losesBySwap(stats) || foreign || stats.dev !== statOrNothing(dirname(path))?.dev;
}

/** Writes each new file beside its place. Returns the contents of those that are written in place. */
async function stage({ entries }: Journal, store: BlobStore, signal: AbortSignal): Promise<Map<Entry, Buffer>> {
  const byContent = new Map<string, Entry[]>();
  for (const entry of entries) {
    const { after, staged, moved } = entry;
    if (after?.kind === 'link') symlinkSync(onDisk(after.target), onDisk(staged));
    if (after?.kind === 'uncovered' && !moved) move(store.asidePath(after.version ?? ''), staged);
    if (after?.kind !== 'file') continue;
    if (!byContent.has(after.oid)) byContent.set(after.oid, []);
    byContent.get(after.oid)?.push(entry);
  }
  const inPlace = new Map<Entry, Buffer>();
  let count = 0;
  for await (const [oid, bytes] of store.read(byContent.keys())) {
    for (const entry of byContent.get(oid) ?? []) {
      if (entry.inPlace) inPlace.set(entry, bytes);
      else stageFile(entry, bytes);
      if (++count % FILES_PER_BREATH === 0) await breathe();
      signal.throwIfAborted();
    }
    byContent.delete(oid);
  }
  const [lost] = [...byContent.values()].flat();
  if (lost) throw new Error(`the checkpoint store has lost the content of ${lost.path}`);
  return inPlace;
}

function stageFile({ path, before, after, staged }: Entry, bytes: Buffer): void {
  if (after?.kind !== 'file') return;
  const old = before?.kind === 'file' ? statOrNothing(path) : undefined;
  const labels = old && attributesOf(path, (name) => LABEL.test(name));
  try {
    writeCopy(staged, bytes, { old, mode: after.mode, attributes: { ...labels, ...after.attributes } });
  } catch (error) {
    throw new Error(`${path} could not be written (${messageOf(error).split(',')[0]})`);
  }
}

/** It never waits, so no signal's handler can come between its steps. */
function swap({ entries }: Journal, inPlace: Map<Entry, Buffer>): void {
  for (const { path, before } of entries) {
    const isKept = before?.kind !== 'folder' && before?.kind !== 'uncovered';
    if (isKept && !sameState(captureNow(path).state, before)) throw new Error(`${path} has just been changed`);
  }
  const isReplaced = ({ before, after }: Entry): boolean => before?.kind === 'file' && after?.kind === 'file';
  for (const entry of entries.toReversed()) {
    if (entry.before?.kind === 'folder') rmdirSync(onDisk(entry.path));
    else if (entry.before && !isReplaced(entry)) renameSync(onDisk(entry.path), onDisk(entry.backup));
  }
  for (const entry of entries) {
    const { path, after, staged, backup, moved } = entry;
    const bytes = inPlace.get(entry);
    if (bytes) rewrite(path, bytes, after);
    else if (after?.kind === 'folder') {
      mkdirSync(onDisk(path), 0o700);
      // It has to stay writable until its files are in.
      chmodSync(onDisk(path), after.mode | 0o700);
    } else if (after) {
      if (isReplaced(entry)) renameSync(onDisk(path), onDisk(backup));
      renameSync(onDisk(moved ?? staged), onDisk(path));
    }
  }
}
