// What worktrees need of undo.
import { constants, copyFileSync, mkdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { onDisk } from '@tongs/foundation/paths';
import { captureNow, MAX_FILE_BYTES, statOrNothing, versionFrom } from '../checkpoints/capture.ts';
import type { RequestKey } from '../checkpoints/ledger.ts';
import { planChanges } from '../checkpoints/plan.ts';
import type { Recorder } from '../checkpoints/recorder.ts';
import {
  type Change,
  isGitChange,
  isShown,
  netChanges,
  type Problem,
  reversed,
  type State,
} from '../checkpoints/state.ts';
import type { BlobStore } from '../checkpoints/store.ts';
import type { Turn } from '../checkpoints/turns.ts';

/** What undo knows of the tree, with the contents in its store. Of a tree that is too large for it, nothing. */
export const statesOf = (recorder: Recorder, signal: AbortSignal): Promise<Map<string, State>> =>
  recorder.inTurn(signal, async () => new Map(await recorder.currentStates(signal).catch(() => [])));

/** A file that is too large to be an object reaches a merge as it does a redo: from beside the store's objects. */
export function withLargeFile(change: Change, root: string, store: BlobStore): Change {
  const { path, after } = change;
  const source = join(root, path);
  if (after?.kind !== 'uncovered' || (statOrNothing(source)?.size ?? 0) <= MAX_FILE_BYTES) return change;
  const copy = store.asidePath(`incoming-${process.pid}`);
  mkdirSync(dirname(copy), { recursive: true, mode: 0o700 });
  copyFileSync(onDisk(source), copy, constants.COPYFILE_FICLONE);
  const version = versionFrom(statSync(copy));
  renameSync(copy, store.asidePath(version));
  return { ...change, after: { ...after, version } };
}

/** All or nothing. What `alongside` writes to the database is committed with the merge. */
export async function mergeInto(
  recorder: Recorder,
  wanted: Change[],
  { turn, key, signal, alongside }: { turn: Turn; key: RequestKey; signal: AbortSignal; alongside?: () => void },
): Promise<{ merged: string[]; conflicts: Problem[] }> {
  const { root } = recorder.setting.tree;
  // A worktree has no hard links. Written through one, a file would change that the worktree had left alone.
  const apart = wanted.map((change) =>
    (statOrNothing(resolve(root, change.path))?.nlink ?? 0) > 1 ? { ...change, relinked: true } : change,
  );
  const plan = await planChanges(root, apart, recorder.store, 'stop');
  const conflicts = [...plan.conflicts, ...plan.lacking, ...plan.impossible];
  if (conflicts.length) return { merged: [], conflicts };
  // As anywhere, undo leaves a new repository's history, on which the user may have built since.
  const work = plan.changes.filter(({ path }) => !/\/\.git(\/|$)/.test(path));
  await recorder.apply(turn, plan, signal, () => {
    recorder.ledger.record(key, 'agent', work);
    alongside?.();
  });
  return { merged: work.filter(isShown).map(({ path }) => path), conflicts };
}

/**
 * For work that was cut off outside a worktree: reverts what the request has changed since a mark, in the paths that
 * `isOwn`. It does nothing if any of that looks like the user's. Resolves to the files, if it is done.
 */
export function takeBack(
  recorder: Recorder,
  { key, mark, isOwn, keepIn }: { key: RequestKey; mark: number; isOwn(change: Change): boolean; keepIn: string },
  signal: AbortSignal,
): Promise<string[] | undefined> {
  return recorder.inTurn(signal, async (turn) => {
    const rows = recorder.ledger.fromMark(key.sessionId, mark);
    const standing = rows.flatMap(({ change, undone, origin }) => (change && !undone ? { change, origin } : []));
    const changes = [...netChanges(standing.map(({ change }) => change)).values()].flat().filter(isOwn);
    const paths = new Set(changes.map(({ path }) => path));
    const isUnsure =
      rows[0]?.requestId !== key.requestId ||
      standing.some(({ origin, change }) => origin !== 'agent' && paths.has(change.path)) ||
      changes.some((change) => change.doubtful || isGitChange(change));
    if (isUnsure) return undefined;
    // What the user saved while a command ran counts as the agent's, and the next try will stand in the way of a redo.
    for (const { path, after } of changes) {
      const { bytes } = after?.kind === 'file' ? captureNow(resolve(recorder.setting.tree.root, path)) : {};
      if (!bytes) continue;
      mkdirSync(dirname(join(keepIn, path)), { recursive: true, mode: 0o700 });
      writeFileSync(onDisk(join(keepIn, path)), bytes, { mode: 0o600 });
    }
    const undo = { changes: reversed(changes), amends: key.requestId, unasked: true } as const;
    const alongside = (): void => void (changes.length && recorder.ledger.markUndone(key.sessionId, {}, undo));
    const { merged, conflicts } = await mergeInto(recorder, reversed(changes), { turn, key, signal, alongside });
    return conflicts.length ? undefined : merged;
  });
}
