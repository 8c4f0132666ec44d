import { join } from 'node:path';
import { startOf } from '../files/clip.ts';
import type { CommitPlan } from './plan.ts';
import { literal, type Repository } from './repository.ts';

const MAX_DIFF_CHARACTERS = 30_000;
const MAX_DIFFED_FILES = 100;
const MAX_NEW_FILES = 20;
const DIFF = ['--no-optional-locks', 'diff', '--no-color', '--no-ext-diff', '--no-textconv', '--irreversible-delete'];

/** What the writer of the message needs: the diff of the files that it may read, and the style of the log. */
export async function gatherBriefing(
  repository: Repository,
  plan: CommitPlan,
  mayRead: (path: string) => boolean,
  signal: AbortSignal,
): Promise<{ diff: string; messages: string }> {
  const output = async (args: string[]): Promise<string> => (await repository.attempt(args, signal)).stdout;
  const log = await output([
    'log',
    '-8',
    '--no-merges',
    '--no-show-signature',
    '--format=- %s%n%w(0,2,2)%<(200,trunc)%b',
  ]);
  const readable = plan.files.filter(({ path }) => mayRead(join(repository.top, path))).slice(0, MAX_DIFFED_FILES);
  const fromIndex = plan.basis === 'staged';
  const tracked = readable.filter((file) => fromIndex || file.headBlob).map((file) => literal(file.path));
  const added = readable.filter((file) => !fromIndex && !file.headBlob).slice(0, MAX_NEW_FILES);
  const outputs = await Promise.all([
    plan.amend ? output(['show', '--stat', '--no-color', '--format=The commit to amend:%n%B']) : '',
    tracked.length ? output([...DIFF, fromIndex ? '--cached' : 'HEAD', '--', ...tracked]) : '',
    ...added.map(({ path }) => output([...DIFF, '--no-index', '--', '/dev/null', path === '-' ? './-' : path])),
  ]);
  const diffs = outputs.flatMap((text) => text.split(/^(?=diff --git )/m)).filter(Boolean);
  return { diff: shareRoom(diffs).join('').trimEnd(), messages: log.replace(/(?<!\s)\s+$/gm, '') };
}

/** Cuts the longest diffs first, so that a lock file cannot crowd out the change itself. */
function shareRoom(diffs: string[]): string[] {
  let room = MAX_DIFF_CHARACTERS;
  let share = room;
  for (const [done, length] of diffs
    .map((diff) => diff.length)
    .sort((a, b) => a - b)
    .entries()) {
    share = Math.floor(room / (diffs.length - done));
    if (length > share) break;
    room -= length;
  }
  return diffs.map((diff) =>
    diff.length <= share ? diff : `${startOf(diff, share)}\n[${diff.length - share} more characters]\n`,
  );
}
