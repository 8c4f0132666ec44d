// The review's side of the undo store.
import { resolve } from 'node:path';
import { type ChangedFile, UserError } from '@tongs/foundation';
import { hashBlob } from '../blob-id/index.ts';
import type { ChangeHistory } from '../checkpoints/history.ts';
import type { Report } from '../checkpoints/restore.ts';
import { type Change, oidOf, type State } from '../checkpoints/state.ts';
import { type FilePair, type Listing, modeNote, readNow, type Side, withoutHunk } from './pair.ts';

export type History = ChangeHistory;
/** `shared`: somebody else changed the file between two of the agent's steps. */
type Net = Change & { shared?: boolean };

/** The files that the agent changed, from before it did to what is on the disk now. */
export function listRecorded(history: History, root: string, all: boolean): Listing {
  const byPath = new Map<string, Net>();
  for (const change of history.changes({ all })) {
    const earlier = byPath.get(change.path);
    byPath.set(change.path, earlier ? { ...change, before: earlier.before, shared: true } : change);
  }
  const changes = [...byPath.values()];
  return { count: changes.length, read: (from, to) => pairsOf(changes.slice(from, to), history, root) };
}

async function pairsOf(changes: Net[], history: History, root: string): Promise<FilePair[]> {
  const contents = await history.contents(changes.map(({ path, before }) => ({ path, before })));
  const sideOf = (state: State | undefined): Side => {
    if (state?.kind === 'file') return contents.get(state.oid) ?? 'its old content has been pruned';
    return state?.kind === 'link' ? `link to ${state.target}` : state?.kind === 'uncovered' ? state.why : undefined;
  };
  return changes.map(({ path, before, after, shared }) => {
    const now = after?.kind === 'uncovered' ? after.why : readNow(resolve(root, path));
    const edited = shared || (Buffer.isBuffer(now) && hashBlob(now) !== oidOf(after));
    const modes = before?.kind === 'file' && after?.kind === 'file' ? modeNote(before.mode, after.mode) : undefined;
    return {
      path,
      before: sideOf(before),
      after: now,
      modes,
      note: edited ? "has edits that are not the agent's" : undefined,
    };
  });
}

export async function revertHunk(history: History, pair: FilePair, hunk: ChangedFile['hunks'][number]): Promise<void> {
  requireDone(await history.revert({ path: pair.path, from: pair.after as Buffer, to: withoutHunk(pair, hunk) }));
}

/** Takes back what the agent did to a file, and keeps the edits of others. */
export async function undoFile(history: History, { path }: FilePair, all: boolean): Promise<void> {
  requireDone(await history.undo({ paths: [path], all }));
}

export async function resetFile(history: History, { path, after, mode, modes, checkOut }: FilePair): Promise<void> {
  const to = await checkOut?.();
  if (typeof to === 'string') throw new UserError(`${path} cannot be reverted here (${to}). Use git.`);
  const from = typeof after === 'string' ? 'unread' : after;
  // Git knows only whether a file may run, so a mode that it saw no change in stays as it is.
  requireDone(await history.revert({ path, from, to, mode, keepsMode: !modes }));
}

export function requireDone({ outcome, impossible: [problem], changes }: Report): void {
  if (outcome === 'blocked')
    throw new UserError('Later edits overlap this, so nothing was changed. Single hunks can still be reverted.');
  if (problem) throw new UserError(`${problem.path} was not restored: ${problem.why}.`);
  if (!changes.length) throw new UserError('Nothing was changed.');
}
