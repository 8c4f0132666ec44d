import { join } from 'node:path';
import { ToolError } from '@tongs/foundation';
import { isSecretFile } from '@tongs/foundation/paths';
import type { CommitFlags } from './flags.ts';
import { mixedFiles, type OwnChanges } from './ownership.ts';
import type { ChangedFile, Repository } from './repository.ts';

const MAX_LISTED_FILES = 200;

export interface CommitPlan {
  basis: 'staged' | 'conversation' | 'all';
  amend: boolean;
  files: ChangedFile[];
  /** Changed, but never staged. */
  secrets: string[];
  /** Those of `files` that also hold changes which this conversation did not make. */
  mixed: string[];
  /** The commit to amend is on a remote branch. */
  published: boolean;
}

/** Picks the files of a commit, and changes nothing. */
export async function planCommit(
  repository: Repository,
  { all, amend = false }: CommitFlags,
  ownChanges: OwnChanges,
  signal: AbortSignal,
): Promise<CommitPlan> {
  const changes = await repository.changes(signal);
  const absolute = (file: ChangedFile): string => join(repository.top, file.path);
  const isSecret = (file: ChangedFile): boolean =>
    file.staged !== 'D' && file.unstaged !== 'D' && isSecretFile(absolute(file));

  const staged = changes.filter((file) => file.staged !== '.');
  const stagedSecret = staged.find((file) => file.staged !== 'D' && isSecretFile(absolute(file)));
  if (stagedSecret) {
    throw new ToolError(
      `${stagedSecret.path} is staged and looks like a secret file, so nothing was committed. The user can unstage it with \`git restore --staged\`, or run \`git commit\` themselves.`,
    );
  }

  const basis = all ? 'all' : staged.length ? 'staged' : 'conversation';
  const own = basis === 'conversation' ? ownChanges : undefined;
  const candidates = all ? changes : own ? changes.filter((file) => own.has(absolute(file))) : staged;
  // A file that was only untracked with `git rm --cached` must not come back.
  const unique = [...new Map(candidates.toReversed().map((file) => [file.path, file])).values()].reverse();
  const files = unique.filter((file) => !isSecret(file));
  const secrets = unique.filter(isSecret).map((file) => file.path);
  if (!files.length && !amend) throw new ToolError(whyNothing(changes.length, secrets));

  const mixed = own ? await mixedFiles(repository, files, own, signal) : [];
  const remoteBranches = ['for-each-ref', '--count=1', '--contains=HEAD', 'refs/remotes'];
  const published = amend && (await repository.attempt(remoteBranches, signal)).stdout !== '';
  return { basis, amend, files, secrets, mixed, published };
}

function whyNothing(changed: number, secrets: string[]): string {
  if (!changed) return 'Nothing to commit: the working tree is clean.';
  if (secrets.length) return `Nothing to commit but secret files, which are never staged: ${secrets.join(', ')}.`;
  return 'Nothing is staged, and this conversation has no uncommitted change. Stage the files to commit, or use /commit --all.';
}

const BASES = { staged: 'what is staged', conversation: 'what this conversation changed', all: 'every change' };

export const MIXED_WARNING = 'also holds uncommitted changes that this conversation did not make';

/** For the person and the model alike. Warnings come first, where a long list cannot hide them. */
export function describePlan({ basis, amend, files, secrets, mixed, published }: CommitPlan): string {
  const lines = files.slice(0, MAX_LISTED_FILES).map((file) => `  ${letterOf(file, basis)} ${file.path}`);
  if (files.length > lines.length) lines.push(`  and ${files.length - lines.length} more`);
  return [
    ...mixed.map((path) => `Warning: ${path} ${MIXED_WARNING}. They would be committed too.`),
    ...(published ? ['Warning: the commit to amend has been pushed already.'] : []),
    ...(secrets.length ? [`Left out as secret: ${secrets.join(', ')}`] : []),
    files.length ? `${amend ? 'Added to the last commit' : 'Files'} (${BASES[basis]}):` : 'Only the message changes.',
    ...lines,
  ].join('\n');
}

function letterOf({ staged, unstaged, headBlob }: ChangedFile, basis: CommitPlan['basis']): string {
  if (basis === 'staged' || unstaged === '.') return staged;
  return unstaged === 'D' ? 'D' : headBlob ? 'M' : 'A';
}
