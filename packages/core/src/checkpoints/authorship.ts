// Whose a change is, as far as there is evidence.
import { dirname, resolve } from 'node:path';
import { isInside } from '@tongs/foundation/paths';
import { lastChangeOf, statOrNothing } from './capture.ts';
import type { GitSnapshots } from './git-state.ts';
import type { RequestKey } from './ledger.ts';
import { type Change, isFileChange, isGitChange, type State, sameState } from './state.ts';
import type { TimedChange } from './tree.ts';

/** After a kill, the sandbox's keeper still has to bring git's work out. */
const TAKE_OVER_MS = 5000;

/** What is known of a call before it runs. Paths are absolute. */
export interface Intent {
  callId: string;
  /** The files that it says it writes. */
  writes: string[];
  /** It may change any file in the tree. */
  anywhere: boolean;
  /** The paths in its command line. */
  mentions: string[];
  /** It runs git: in a way that writes the tree's files, or in another. */
  usesGit?: 'files' | 'other';
  /** It runs in the sandbox, and so cannot harm the repository's objects. */
  confined?: boolean;
  wholeTurn?: boolean;
}

/** A call that is under way. It is plain data, so that another process can finish it after a crash. */
export interface Step extends RequestKey, Partial<Pick<Intent, 'mentions' | 'usesGit' | 'confined' | 'wholeTurn'>> {
  /** When the request first changed anything. */
  since: number;
  callAt?: number;
  /** The tree was scanned before the call. */
  scanned: boolean;
  /** The paths that the call said it writes, as they were before it. */
  named: Change[];
  git?: GitSnapshots;
  /** The tree's top folder, of which a scan sees only the contents. */
  top?: State;
  /** Why it was not scanned, although the call may change anything. */
  gap?: string;
  /** What the sandbox kept its one command from changing, each with the inode of the folder that held it. */
  sealed?: [path: string, inode?: number][];
}

export interface Ending {
  /** The latest time at which the call can have been at work. */
  endedBy: number;
  /** The look comes long after that, so a file that is gone may have gone since. */
  delayed?: boolean;
}

/** What was written after the step ended, or after its process was killed, is not the agent's. */
export function byAuthor(root: string, step: Step, found: TimedChange[], { endedBy, delayed }: Ending) {
  const changes: Record<'agent' | 'late', Change[]> = { agent: [], late: [] };
  const mentions = new Set([...(step.mentions ?? []), ...step.named.map(({ path }) => resolve(root, path))]);
  const byGit = new Set(
    found.flatMap(({ change }) => (isGitChange(change) ? change.path.replace('.git/index/', '') : [])),
  );
  const goesWithFolder = (path: string): boolean =>
    path !== root && isInside(path, root) && (mentions.has(path) || goesWithFolder(dirname(path)));
  const isNamed = (change: Change): boolean => {
    const path = resolve(root, change.path);
    return (
      (!!step.usesGit && (isGitChange(change) || (step.usesGit === 'files' && byGit.has(change.path)))) ||
      mentions.has(path) ||
      (!change.after && goesWithFolder(path))
    );
  };

  // A command can still move the folder, and make another in its place.
  const sealed =
    step.sealed?.flatMap(([path, inode]) => (statOrNothing(dirname(path))?.ino === inode ? path : [])) ?? [];
  // A time in the future comes from a file server's clock, and proves nothing.
  const now = Date.now() + 1;
  for (const { change, at: known } of found) {
    const { path, before, after } = change;
    if (
      sameState(before, after) ||
      (!isGitChange(change) && sealed.some((each) => isInside(resolve(root, path), each)))
    )
      continue;
    const at = known || (delayed && !isNamed(change) ? lastChangeOf(resolve(root, path)) : 0);
    const existed = isGitChange(change) || before?.kind === 'file' || before?.kind === 'link';
    const grace = delayed && step.confined && isGitChange(change) ? TAKE_OVER_MS : 0;
    if (at > endedBy + grace && at <= now) changes.late.push(change);
    else if (change.inBuild)
      changes.agent.push({ ...change, inBuild: mentions.has(resolve(root, path)) ? 'named' : 'unnamed' });
    else if (isNamed(change)) changes.agent.push(change);
    else if (existed) changes.agent.push({ ...change, doubtful: true });
    else
      changes.agent.push({ ...change, unnamed: true, doubtful: (step.wholeTurn && isFileChange(change)) || undefined });
  }
  return changes;
}
