/** What is at a path. `undefined` stands for nothing. */
export type State =
  | { kind: 'file'; oid: string; mode: number }
  | { kind: 'link'; target: string }
  | { kind: 'folder'; mode: number }
  /** Something whose content is not kept. `version` starts with its inode, and tells that it changed or moved. */
  | { kind: 'uncovered'; why: string; version?: string };

export interface Change {
  /** Relative to the project, so that it survives a move; absolute for a file outside. */
  path: string;
  before?: State;
  after?: State;
  /** The path became a second name of another file, which restoring must not write through. */
  relinked?: boolean;
}

export const sameState = (a: State | undefined, b: State | undefined): boolean =>
  a === b || JSON.stringify(a) === JSON.stringify(b);

export const oidOf = (state: State | undefined): string | undefined => (state?.kind === 'file' ? state.oid : undefined);

export const isFileChange = ({ before, after }: Change): boolean =>
  [before, after].some((state) => state?.kind === 'file' || state?.kind === 'link');

/** What is not kept can still be moved: these are the changes in which one such thing goes and turns up elsewhere. */
export function uncoveredMoves(changes: Change[]): { from: Change; to: Change; inode: number }[] {
  const versionOf = (state: State | undefined): string => (state?.kind === 'uncovered' && state.version) || '';
  const gone = new Map(changes.filter(({ after }) => !after).map((change) => [versionOf(change.before), change]));
  return changes.flatMap((to) => {
    const version = to.before ? '' : versionOf(to.after);
    const from = version && gone.get(version);
    return from && gone.delete(version) ? { from, to, inode: Number(version.split(' ')[0]) } : [];
  });
}

export const reversed = (changes: Change[]): Change[] =>
  changes.map((change) => ({ ...change, before: change.after, after: change.before })).reverse();

/** Each path's changes in order, joined where nobody else changed it in between. What ends as it began is left out. */
export function netChanges(changes: Change[]): Map<string, Change[]> {
  const byPath = new Map<string, Change[]>();
  for (const change of changes) {
    const steps = byPath.get(change.path) ?? [];
    const last = steps.at(-1);
    const joined = last && sameState(last.after, change.before) ? steps.pop() : undefined;
    const step = joined ? { ...change, before: joined.before, relinked: joined.relinked || change.relinked } : change;
    if (!sameState(step.before, step.after)) steps.push(step);
    if (steps.length) byPath.set(change.path, steps);
    else byPath.delete(change.path);
  }
  return byPath;
}
