// A worktree starts with the user's uncommitted work, which an agent sweeps aside with `git stash` or `git clean`.
import type { Tree } from '@tongs/foundation';
import { tryGit } from '@tongs/foundation/processes';
import type { Database } from '@tongs/foundation/storage';
import { type Change, isFileChange, oidOf } from '../checkpoints/state.ts';
import { type Call, ignoredAmong } from './repository.ts';

export interface Sifted {
  work: Change[];
  discarded: string[];
}

const SWEEP = /\bgit (-C \S+ )?(stash(?! list| show)|clean|checkout(?! -b)|restore|reset)\b/;

/** Without such a command, a file that the agent has deleted or put back is its work. */
export function hasSwept(database: Database, { id }: Tree): boolean {
  const sql = `SELECT part.value ->> '$.input.command' AS command
    FROM conversations c JOIN entries ON conversation_id = c.id, json_each(entries.data, '$.message.content') part
    WHERE c.tree_id = ? AND kind = 'message' AND entries.data LIKE '%git %' AND command NOT NULL`;
  return database.all<{ command: string }>(sql, id).some(({ command }) => SWEEP.test(command));
}

/** Parts the work from the paths that were only put back to what they are in the commit `start`. */
export async function withoutDiscards(
  changes: Change[],
  start: string,
  root: string,
  call: Call,
): Promise<Sifted | undefined> {
  const files = changes.filter(
    ({ path, before, after }) => oidOf(before) !== oidOf(after) && (!after || oidOf(after)) && !path.includes('\n'),
  );
  const input = [start, ...files.map(({ path }) => `${start}:${path}`), ''].join('\n');
  const { stdout } = await tryGit(['cat-file', '--batch-check=%(objectname)'], { ...call, cwd: root, input });
  const [found, ...committed] = stdout.toString().split('\n');
  if (found !== start) return undefined;

  const written = new Set(changes.map(({ after }) => oidOf(after)));
  const reverted = files.filter(({ after }, i) => after && oidOf(after) === committed[i]);
  // A file that was moved is not lost.
  const deleted = files
    .filter(({ before, after }, i) => !after && committed[i]?.endsWith(' missing') && !written.has(oidOf(before)))
    .map(({ path }) => path);
  const ignored = await ignoredAmong(deleted, root, call);
  const discarded = [...reverted.map(({ path }) => path), ...deleted.filter((path) => !ignored.has(path))];
  const kept = new Set(discarded);
  const stays = (change: Change): boolean =>
    isFileChange(change)
      ? kept.has(change.path)
      : !change.after && discarded.some((path) => path.startsWith(`${change.path}/`));
  return { work: changes.filter((change) => !stays(change)), discarded };
}
