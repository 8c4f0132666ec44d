import type { Rebuildable } from '@tongs/foundation/paths';
import type { Attributes } from '../files/attributes.ts';

/** What is at a path. `undefined` stands for nothing. */
export type State =
  | { kind: 'file'; oid: string; mode: number; attributes?: Attributes }
  | { kind: 'link'; target: string }
  | { kind: 'folder'; mode: number; attributes?: Attributes }
  /** Something whose content is not kept. `version` starts with its inode, and tells that it changed or moved. */
  | { kind: 'uncovered'; why: string; version?: string; rebuildable?: Rebuildable }
  /** A ref, an entry of the index or of the stash, or the like. Its path is its name below `.git/`. */
  | { kind: 'git'; value: string };

export interface Change {
  /** Relative to the project, so that it survives a move; absolute for a file outside. */
  path: string;
  before?: State;
  after?: State;
  /** The path is a second name of another file, which restoring must not write through. */
  relinked?: boolean;
  /** The command did not name the file, so the user may have saved it meanwhile. */
  doubtful?: true;
  /** The path is new and was not named. That alone raises no doubt, since commands make files all the time. */
  unnamed?: true;
  /** The file lay in a folder that can be rebuilt. Unless the command named it, it is most likely a build's. */
  inBuild?: 'named' | 'unnamed';
}

export interface Problem {
  path: string;
  why: string;
}

export const sameState = (a: State | undefined, b: State | undefined): boolean =>
  a === b || JSON.stringify(a) === JSON.stringify(b);

export const oidOf = (state: State | undefined): string | undefined => (state?.kind === 'file' ? state.oid : undefined);

export const isFileChange = ({ before, after, inBuild }: Change): boolean =>
  inBuild !== 'unnamed' && [before, after].some((state) => state?.kind === 'file' || state?.kind === 'link');

export const isGitChange = ({ before, after }: Change): boolean => (before ?? after)?.kind === 'git';

/** Also what is too large to be kept. */
export const isShown = (change: Change): boolean =>
  !isGitChange(change) &&
  change.inBuild !== 'unnamed' &&
  [change.before, change.after].some((state) => state && state.kind !== 'folder');

/** Git's index, its stash and a half-done rebase are each one thing to a person. */
export const shownName = (path: string): string =>
  path.replace(/(?<=(^|\/)\.git\/(index|stash|rebase-\w+|sequencer))\/.*/s, '');

export const isDotGit = (path: string): boolean => path === '.git' || path.endsWith('/.git');

export const isRebuildable = (state: State | undefined): boolean => state?.kind === 'uncovered' && !!state.rebuildable;

/** What is not kept can still be moved, and is known again by this. */
export const versionOf = (state: State | undefined): string | undefined =>
  state?.kind === 'uncovered' ? state.version : undefined;

export const inodeOf = (state: State | undefined): number => Number.parseInt(versionOf(state) ?? '', 10);

export const oidsOf = (changes: Change[]): string[] =>
  changes.flatMap(({ before, after }) => [oidOf(before) ?? [], oidOf(after) ?? []].flat());

/** One change for two that follow each other. */
export const joined = (first: Change, second: Change): Change => ({
  ...second,
  before: first.before,
  relinked: first.relinked || second.relinked,
  doubtful: first.doubtful || (first.before && second.doubtful),
  inBuild: second.inBuild === 'unnamed' ? first.inBuild : second.inBuild,
});

export const reversed = (changes: Change[]): Change[] =>
  changes.map((change) => ({ ...change, before: change.after, after: change.before })).reverse();

/** Each path's changes in order, joined where nobody else changed it in between. What ends as it began is left out. */
export function netChanges(changes: Change[]): Map<string, Change[]> {
  const byPath = new Map<string, Change[]>();
  for (const change of changes) {
    const steps = byPath.get(change.path) ?? [];
    const last = steps.at(-1);
    const earlier = last && sameState(last.after, change.before) ? steps.pop() : undefined;
    const step = earlier ? joined(earlier, change) : change;
    if (!sameState(step.before, step.after)) steps.push(step);
    if (steps.length) byPath.set(change.path, steps);
    else byPath.delete(change.path);
  }
  return byPath;
}
