// A conflict is resolved in the worktree, so that the parent's files never hold a marker.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '@tongs/foundation/files';
import { tryGit } from '@tongs/foundation/processes';
import { captureNow } from '../checkpoints/capture.ts';
import type { Recorder } from '../checkpoints/recorder.ts';
import { oidOf } from '../checkpoints/state.ts';
import type { Base } from './changes.ts';
import type { Worktree } from './worktree.ts';

const SIDES = ['this worktree', 'at the start', "the user's"];
/** Git exits with the number of conflicts, and with more than this if it cannot merge. */
const MOST_CONFLICTS = 127;

/**
 * Brings the parent's version of each file into the worktree's, with markers, and makes it the file's new start.
 * Resolves to the files for which that could be done: those that are text on both sides.
 */
export async function markConflicts(worktree: Worktree, conflicts: { path: string }[], recorder: Recorder) {
  const { tree, parent } = worktree;
  const { database, env, home } = recorder.setting;
  const starts = new Map(worktree.fileChanges().map(({ path, before }) => [path, oidOf(before) ?? '']));
  const stored = await recorder.store.load(conflicts.flatMap(({ path }) => starts.get(path) || []));
  const folder = mkdtempSync(join(home, 'merging-'));
  const marked: string[] = [];
  try {
    for (const { path } of conflicts) {
      const [own, theirs] = [captureNow(join(tree.root, path)), captureNow(join(parent.root, path))];
      if (own.state?.kind !== 'file' || !own.bytes || !theirs.bytes) continue;
      for (const [i, bytes] of [own.bytes, stored.get(starts.get(path) ?? '') ?? '', theirs.bytes].entries())
        writeFileSync(join(folder, `${i}`), bytes);
      const args = ['merge-file', '-p', '--diff3', ...SIDES.flatMap((side) => ['-L', side]), '0', '1', '2'];
      const { code, stdout } = await tryGit(args, { cwd: folder, env });
      if (code === null || code > MOST_CONFLICTS) continue;
      recorder.store.put(theirs.bytes);
      writeAtomically(join(tree.root, path), stdout);
      const base: Base = [...(worktree.base() ?? []).filter(([known]) => known !== path), [path, '', theirs.state]];
      database.run('UPDATE worktrees SET base = ? WHERE tree_id = ?', JSON.stringify(base), tree.id);
      marked.push(path);
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  return marked;
}

/** The files in which a marker of `markConflicts` is left. */
export const stillMarked = (worktree: Worktree): string[] =>
  (worktree.base() ?? []).flatMap(([path, stamp]) =>
    !stamp && captureNow(join(worktree.tree.root, path)).bytes?.includes(`<<<<<<< ${SIDES[0]}`) ? path : [],
  );
