import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { SimpleCommand } from '../commands/index.ts';
import { isInside } from '../paths/index.ts';
import { git, recordsOf } from '../processes/index.ts';

const MAX_LISTED = 20;
const TIMEOUT_MS = 5000;

/** Names the files that a discarding git command puts at stake, or says nothing if git cannot tell. */
export async function describeUncommitted(
  { args, cwd }: SimpleCommand,
  root: string,
  env: NodeJS.ProcessEnv,
): Promise<string> {
  const [, subcommand, ...rest] = args.map(({ value }) => value);
  const paths = rest
    .map((word) => resolve(cwd ?? root, word))
    .filter((path) => isInside(path, root) && existsSync(path));
  const ignoredToo = rest.some((word) => /^-[a-z]*x/i.test(word));
  const listing =
    subcommand === 'clean'
      ? ['ls-files', '--others', '--directory', ...(ignoredToo ? [] : ['--exclude-standard'])]
      : ['diff', '--name-only', '--relative', '--ignore-submodules', 'HEAD'];
  // It runs in the project's own repository only: a nested one's settings may be a confined command's work.
  const call = { cwd: root, env, signal: AbortSignal.timeout(TIMEOUT_MS) };
  const files = await git([...listing, '-z', '--', ...(subcommand === 'reset' ? [] : paths)], call).then(
    recordsOf,
    () => [],
  );
  if (!files.length) return '';
  const more = files.length > MAX_LISTED ? ` and ${files.length - MAX_LISTED} more` : '';
  return ` At stake: ${files.slice(0, MAX_LISTED).join(', ')}${more}.`;
}
