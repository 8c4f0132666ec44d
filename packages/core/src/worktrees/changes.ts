import { lstatSync, type Stats } from 'node:fs';
import { readTextFile } from '@tongs/foundation/files';
import { namesIn, onDisk, rebuildableKind } from '@tongs/foundation/paths';
import { capture, statOrNothing } from '../checkpoints/capture.ts';
import { notesIn } from '../checkpoints/own-files.ts';
import { type Change, type State, sameState } from '../checkpoints/state.ts';
import { FOLDER, REBUILDABLE, stampOf } from './copy.ts';

/** What a worktree started with: each path, its stamp there, and its state in the parent if undo covered it. */
export type Base = [path: string, stamp: string, state?: State | null][];

export interface Difference {
  changes: Change[];
  /** The `.git` of each new repository. */
  histories: string[];
  /** The rebuildable folders that were made or changed, and each `.git` that cannot be moved. They are no part of the work. */
  rebuilt: string[];
}

interface Sides {
  root: string;
  parentRoot: string;
  /** When the copy began and ended. */
  createdAt: number;
  readyAt: number;
}

const UNKNOWN: State = { kind: 'uncovered', why: 'it has been changed since, and undo held no copy of it' };

/** How a worktree differs from its start. It reads only the files whose stamps have changed. */
export function differenceFrom(base: Base, { root, parentRoot, createdAt, readyAt }: Sides): Difference {
  const unseen = new Map(base.map(([path, stamp, state]) => [path, { stamp, state }]));
  const difference: Difference = { changes: [], histories: [], rebuilt: [] };

  const before = (path: string, { stamp, state }: { stamp: string; state?: State | null }): State => {
    if (state && state.kind !== 'uncovered') return state;
    // The parent's file stands in for as long as nobody has touched it.
    const stats = lstatSync(onDisk(`${parentRoot}/${path}`), { throwIfNoEntry: false });
    const isSame = stats && (stamp === FOLDER ? stats.isDirectory() : stats.ctimeMs < createdAt);
    return isSame ? capture(`${parentRoot}/${path}`, stats).state : UNKNOWN;
  };

  /** Its folder has no stamps, so it goes by its time. It never stands in the way of a merge. */
  const visitNote = (path: string): void => {
    const [own, theirs] = [root, parentRoot].map((top) => statOrNothing(`${top}/${path}`));
    if (!own?.isFile() || own.ctimeMs <= readyAt || (theirs && theirs.ctimeMs >= createdAt)) return;
    const change = {
      path,
      before: theirs && capture(`${parentRoot}/${path}`, theirs).state,
      after: capture(`${root}/${path}`, own).state,
    };
    if (!sameState(change.before, change.after)) difference.changes.push(change);
  };

  const visit = (path: string, stats: Stats): void => {
    const old = unseen.get(path);
    unseen.delete(path);
    if (old?.stamp === REBUILDABLE || (stats.isDirectory() && !old && rebuildableKind(`${root}/${path}`))) {
      if ((!old || stats.mtimeMs > readyAt) && !/cache_*$/.test(path)) difference.rebuilt.push(path);
      for (const note of notesIn(`${root}/${path}`)) visitNote(note.slice(root.length + 1));
      return;
    }
    const isSame = old?.stamp === (stats.isDirectory() ? FOLDER : stampOf(stats));
    if (!isSame && (stats.isFile() || stats.isDirectory() || stats.isSymbolicLink())) {
      const change = { path, before: old && before(path, old), after: capture(`${root}/${path}`, stats).state };
      if (!sameState(change.before, change.after)) difference.changes.push(change);
    }
    if (stats.isDirectory()) visitAll(`${path}/`);
  };
  const canMove = (dotGit: string): boolean =>
    !!statOrNothing(`${root}/${dotGit}`)?.isDirectory() &&
    !statOrNothing(`${parentRoot}/${dotGit}`) &&
    !readTextFile(`${root}/${dotGit}/objects/info/alternates`)?.includes(`${root}/`);
  const visitAll = (folder: string): void => {
    for (const name of namesIn(`${root}/${folder}`)) {
      const stats =
        name === '.git' ? undefined : lstatSync(onDisk(`${root}/${folder}${name}`), { throwIfNoEntry: false });
      if (stats) visit(folder + name, stats);
      else if (name === '.git' && folder)
        difference[canMove(folder + name) ? 'histories' : 'rebuilt'].push(folder + name);
    }
  };

  visitAll('');
  for (const [path, old] of unseen) {
    if (old.stamp !== REBUILDABLE) difference.changes.push({ path, before: before(path, old) });
  }
  return difference;
}

/** What makes a folder anew, with all that it holds. */
export function creationOf(root: string, path: string): Change[] {
  const stats = statOrNothing(`${root}/${path}`);
  if (!stats || !(stats.isFile() || stats.isDirectory() || stats.isSymbolicLink())) return [];
  const inner = stats.isDirectory() ? namesIn(`${root}/${path}`) : [];
  const after = capture(`${root}/${path}`, stats).state;
  return [{ path, after }, ...inner.flatMap((name) => creationOf(root, `${path}/${name}`))];
}
