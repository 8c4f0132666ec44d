import { messageOf, ToolError } from '@tongs/foundation';
import type { CommitPlan } from './plan.ts';
import type { Repository } from './repository.ts';

const ROLLBACK_MS = 10_000;

/** Commits with the user's hooks. If that fails, the index is as it was. Returns the line that reports it. */
export async function makeCommit(
  repository: Repository,
  { basis, amend, files }: CommitPlan,
  message: string,
  signal: AbortSignal,
): Promise<string> {
  const unstaged = basis === 'staged' ? [] : files.filter((file) => file.unstaged !== '.');
  const untracked = unstaged.filter((file) => file.unstaged === '?').map((file) => file.path);
  // `--include` stages into a copy of the index, which git throws away on failure. It takes only known paths.
  const flags = [...(amend ? ['--amend'] : []), ...(unstaged.length ? ['--include'] : []), `--message=${message}`];
  try {
    if (untracked.length) await repository.gitOn(untracked, ['add', '--intent-to-add'], signal);
    await repository.gitOn(
      unstaged.map((file) => file.path),
      ['commit', '--quiet', ...flags],
      signal,
    );
  } catch (error) {
    if (untracked.length) await repository.gitOn(untracked, ['reset', '--quiet'], AbortSignal.timeout(ROLLBACK_MS));
    throw new ToolError(`Nothing was committed. ${messageOf(error)}`);
  }
  const made = await repository.git(['show', '--shortstat', '--no-show-signature', '--format=%h %s'], signal);
  const [subject, size] = made.trim().split(/\n\s*/);
  return `${amend ? 'Amended' : 'Committed'} ${subject}${size ? ` (${size})` : ''}`;
}
