import type { ProjectCheckpoints } from '@tongs/core/checkpoints';
import { requestKeyOf } from '@tongs/core/checkpoints';
import type { Merge, Worktree } from '@tongs/core/worktrees';
import { type AgentScope, messageOf, ToolError, type ToolResult, type Tree } from '@tongs/foundation';
import { shortList } from '@tongs/foundation/text';

/** A worktree for a part of one request. */
export interface Workplace {
  worktree: Worktree;
  /** Its changes become the request's, and one undo reverts them. `alongside` is committed with them. */
  merge(alongside?: () => void): Promise<Merge>;
}

export async function openWorkplace(
  checkpoints: ProjectCheckpoints,
  parent: AgentScope,
  title: string,
  signal: AbortSignal,
  /** One that an earlier run began, and this process has claimed. */
  begun?: Worktree,
): Promise<Workplace> {
  const [{ createWorktree }, recorder] = await Promise.all([import('@tongs/core/worktrees'), checkpoints.recorder()]);
  const key = requestKeyOf(parent);
  const worktree =
    begun ??
    (await createWorktree(recorder, { sessionId: key.sessionId, title }, signal).catch((error) => {
      signal.throwIfAborted();
      throw new ToolError(messageOf(error));
    }));
  return { worktree, merge: (alongside) => worktree.merge(recorder, key, signal, alongside) };
}

/** Removes a worktree that holds no work. Otherwise says where the work is. */
export async function leaveWorkplace({ worktree }: Workplace): Promise<string> {
  if (!(await worktree.holdsWork())) return worktree.remove().then(() => '');
  worktree.release();
  return `\n\n\`tongs jobs\` lists it as ${worktree.row.id}. The work is kept in ${worktree.tree.root}.`;
}

/** Does `work` in the worktree and merges it. Work that failed or conflicts stays there, and the result says where. */
export async function inWorktree(
  place: Workplace,
  work: (tree: Tree) => Promise<ToolResult>,
  onMerge?: (report: string) => void,
): Promise<ToolResult> {
  const failed = async (text: string): Promise<ToolResult> => ({
    text: text + (await leaveWorkplace(place)),
    isError: true,
  });
  try {
    const { text, isError } = await work(place.worktree.tree);
    if (isError) return await failed(`${text}\n\nNothing was merged.`);
    const { merged, conflicts, rebuilt } = await place.merge(() => {
      place.worktree.retire();
      onMerge?.(text);
    });
    const clashing = shortList(conflicts.map(({ path }) => path));
    if (clashing) return await failed(`${text}\n\nThe merge failed. These files conflict: ${clashing}.`);
    // The work is in, whatever becomes of the folder. A later sweep tries again.
    await place.worktree.remove().catch(() => {});
    const notes = [
      merged.length && `Merged: ${shortList(merged)}.`,
      rebuilt.length && `Not merged, so install or build again if needed: ${shortList(rebuilt)}.`,
    ];
    // The notes come first, since the screen shows only the start of a report.
    return { text: [...notes, text].filter(Boolean).join('\n') };
  } catch (error) {
    return failed(messageOf(error));
  }
}
