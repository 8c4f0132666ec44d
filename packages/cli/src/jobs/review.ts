import { maskDeep, wireGuards } from '@tongs/agent';
import { loadUndo } from '@tongs/core/checkpoints';
import { UserError } from '@tongs/foundation';
import { inParent } from './finish.ts';
import type { JobHome } from './home.ts';
import { type Entry, storeOf } from './listing.ts';

export async function review(home: JobHome, { id, worktree, conversationId }: Entry): Promise<string | undefined> {
  if (!worktree)
    throw new UserError(`Job ${id} has no worktree. Use \`tongs diff --all --session ${conversationId}\`.`);
  const { secrets, refreshSecrets } = await inParent(worktree, (workspace) => wireGuards({ workspace, options: {} }));
  refreshSecrets();
  const diffs = maskDeep(await worktree.diffs(storeOf(home)), secrets);
  return diffs.length ? (await loadUndo()).describeDiff(diffs) : `${id} has changed no files.`;
}
