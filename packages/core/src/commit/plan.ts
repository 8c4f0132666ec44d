import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ToolError } from '@tongs/foundation';
import { isSecretFile, repositoryAround } from '@tongs/foundation/paths';
import type { CommitFlags } from './flags.ts';
import { type OwnChanges, type Ownership, ownershipOf } from './ownership.ts';
import type { ChangedFile, Repository } from './repository.ts';

const UNFINISHED = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD'];

export type PlannedFile = ChangedFile & Ownership;

export interface CommitPlan {
  basis: 'staged' | 'conversation' | 'all';
  amend: boolean;
  /** Those in doubt come last. */
  files: PlannedFile[];
  /** Changed, but never staged. */
  secrets: string[];
  /** Somebody else staged them. They stay staged. */
  others: string[];
  /** The commit to amend is on a remote branch. */
  published: boolean;
  /** Whether the working tree differs from HEAD at all. */
  dirty: boolean;
}

/** Picks the files of a commit, and changes nothing. */
export async function planCommit(
  repository: Repository,
  { all, amend = false }: CommitFlags,
  own: OwnChanges,
  signal: AbortSignal,
): Promise<CommitPlan> {
  // A file that was only untracked with `git rm --cached` is listed twice, and must not come back.
  const listed = (await repository.changes(signal)).toReversed();
  const changes = [...new Map(listed.map((file) => [file.path, file])).values()].reverse();
  const absolute = (file: ChangedFile): string => join(repository.top, file.path);
  const isStaged = (file: ChangedFile): boolean => file.staged !== '.';
  const isSecret = (file: PlannedFile): boolean => letterOf(file) !== 'D' && isSecretFile(absolute(file));

  const work = new Map<ChangedFile, Ownership | undefined>();
  for (const file of all ? [] : changes) {
    const steps = own.get(absolute(file));
    if (steps) work.set(file, await ownershipOf(repository, file, steps, signal));
  }
  const hasWork = changes.some((file) => work.get(file) && !isSecret(file));
  const basis = all ? 'all' : !hasWork && changes.some(isStaged) ? 'staged' : 'conversation';
  // A merge without some of its files would drop them for good.
  const gitFolder = repositoryAround(repository.top)?.own;
  const takesStaged = basis === 'staged' || UNFINISHED.some((name) => gitFolder && existsSync(join(gitFolder, name)));

  const candidates: PlannedFile[] = [];
  const others: string[] = [];
  for (const file of changes) {
    if (all || work.get(file)) candidates.push({ ...file, ...work.get(file) });
    else if (isStaged(file) && takesStaged) candidates.push({ ...file, asStaged: true });
    else if (isStaged(file)) others.push(file.path);
  }
  const stagedSecret = candidates.find((file) => isStaged(file) && isSecret(file));
  if (stagedSecret) {
    throw new ToolError(
      `${stagedSecret.path} is staged and looks like a secret file, so nothing was committed. \`git restore --staged\` unstages it. Committing it is for a person to do by hand.`,
    );
  }

  const files = candidates.filter((file) => !isSecret(file)).sort((a, b) => Number(!!a.doubt) - Number(!!b.doubt));
  const secrets = candidates.filter(isSecret).map((file) => file.path);
  const published =
    amend && !!(await repository.ask(['for-each-ref', '--count=1', '--contains=HEAD', 'refs/remotes'], signal));
  return { basis, amend, files, secrets, others, published, dirty: changes.length > 0 };
}

export function requireWork({ files, amend, secrets, dirty }: CommitPlan): void {
  if (files.length || amend) return;
  if (!dirty) throw new ToolError('Nothing to commit: the working tree is clean.');
  throw new ToolError(
    secrets.length
      ? `Nothing to commit but secret files, which are never staged: ${secrets.join(', ')}.`
      : 'This conversation has no uncommitted change, and nothing is staged. Typing /commit --all takes every change.',
  );
}

export function requireUnchanged(shown: CommitPlan, now: CommitPlan): void {
  if (JSON.stringify(shown.files) === JSON.stringify(now.files)) return;
  throw new ToolError('The files to commit changed in the meantime, so nothing was committed. Try again.');
}

export function letterOf({ staged, unstaged, headBlob, asStaged }: PlannedFile): string {
  if (asStaged || unstaged === '.') return staged;
  return unstaged === 'D' ? 'D' : headBlob ? 'M' : 'A';
}
