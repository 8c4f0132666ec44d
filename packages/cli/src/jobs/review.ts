import { maskDeep, wireGuards } from '@tongs/agent';
import { loadUndo } from '@tongs/core/checkpoints';
import { UserError } from '@tongs/foundation';
import { inParent } from './finish.ts';
import type { JobHome } from './home.ts';
import { type Entry, refuseFormer, storeOf } from './listing.ts';

export async function review(home: JobHome, entry: Entry): Promise<string | undefined> {
  const { id, job, worktree, conversationId } = entry;
  refuseFormer(entry);
  if (!worktree)
    throw new UserError(`Job ${id} has no worktree. Use \`tongs diff --all --session ${conversationId}\`.`);
  const { secrets, refreshSecrets, theme } = await inParent(worktree, async (workspace) => ({
    ...(await wireGuards({ workspace, options: {} })),
    theme: workspace.settings.theme,
  }));
  refreshSecrets();
  const load = async () => maskDeep(await worktree.diffs(storeOf(home)), secrets);
  if (process.stdin.isTTY && process.stdout.isTTY)
    return (await import('./review-screen.ts')).showReview(home, { job, root: worktree.tree.root, theme, diffs: load });
  const diffs = await load();
  return diffs.length ? (await loadUndo()).describeDiff(diffs) : `${id} has changed no files.`;
}
