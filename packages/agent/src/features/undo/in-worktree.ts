import type { Worktree } from '@tongs/core/checkpoints';
import { messageOf, type ToolResult, type Tree } from '@tongs/foundation';

/** Does `work` in the worktree and merges it. Work that failed or conflicts stays there, and the result says where. */
export async function inWorktree(worktree: Worktree, work: (tree: Tree) => Promise<ToolResult>): Promise<ToolResult> {
  const kept = (text: string): ToolResult => ({
    text: `${text}\n\nThe work is kept in ${worktree.tree.root}.`,
    isError: true,
  });
  try {
    const { text, isError } = await work(worktree.tree);
    if (isError) return kept(`${text}\n\nNothing was merged.`);
    const { merged, conflicts } = await worktree.merge();
    if (conflicts.length) return kept(`${text}\n\nThe merge failed. These files conflict: ${conflicts.join(', ')}.`);
    await worktree.remove();
    return { text: merged.length ? `${text}\n\nMerged: ${merged.join(', ')}.` : text };
  } catch (error) {
    return kept(messageOf(error));
  }
}
