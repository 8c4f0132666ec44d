import { join } from 'node:path';
import { PLAIN_DIFF } from '@tongs/foundation/processes';
import { startOf } from '../files/clip.ts';
import { literal, type Repository } from './repository.ts';

const MAX_DIFF_CHARACTERS = 30_000;
const MAX_DIFFED_FILES = 100;
const STYLE = ['log', '-8', '--no-merges', '--no-show-signature', '--format=- %s%n%w(0,2,2)%<(200,trunc)%b'];

/** What the writer of a message needs: the draft's diff in the files that it may read, and the style of the log. */
export async function gatherBriefing(
  draft: Repository,
  { since, amend }: { since?: string; amend?: boolean },
  mayRead: (path: string) => boolean,
  signal: AbortSignal,
): Promise<{ diff: string; messages: string }> {
  const output = async (args: string[]): Promise<string> => (await draft.attempt(args, signal)).stdout;
  const diff = ['diff', '--cached', ...PLAIN_DIFF, '--irreversible-delete', ...(since ? [since] : [])];
  const paths = (await output([...diff, '--no-renames', '--name-only', '-z'])).split('\0').slice(0, -1);
  const readable = paths.filter((path) => mayRead(join(draft.top, path))).slice(0, MAX_DIFFED_FILES);
  const [log, ...outputs] = await Promise.all([
    output(STYLE),
    amend ? output(['show', '--stat', '--no-color', '--format=The commit to amend:%n%B']) : '',
    readable.length ? output([...diff, '--', ...readable.map(literal)]) : '',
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
