import { ProjectCheckpoints } from '@tongs/core/checkpoints';
import { createWorktree, Worktree } from '@tongs/core/worktrees';
import { UsageError, UserError } from '@tongs/foundation';
import { JobStore } from '@tongs/foundation/jobs';
import { randomHex } from '@tongs/foundation/random';
import type { Workspace } from '@tongs/foundation/settings';
import { ownerLives } from '@tongs/foundation/storage';

const NAME = /^(?!.*(\.\.|\/\/|\/\.|\.lock(\/|$)|[./]$))[\p{L}\p{N}_][\p{L}\p{N}_./-]{0,79}$/u;
const NAME_WORDS = 3;
const PATIENCE_MS = 1500;
const COPYING = 'Copying your files and their dependencies into the worktree.';

interface Purpose {
  conversationId: string;
  title: string;
  tell(text: string): void;
}

/** The worktree of that name or a new one, claimed. With `false`, the one that tongs was started in, if any. */
export async function worktreeFor(
  workspace: Workspace,
  wanted: string | boolean,
  { conversationId, title, tell }: Purpose,
): Promise<{ worktree?: Worktree; isNew?: boolean }> {
  const known =
    wanted === false
      ? Worktree.of(workspace, workspace.tree)
      : Worktree.inProject(workspace).find(({ row }) => row.readyAt && (row.name === wanted || row.id === wanted));
  if (known) return { worktree: claimed(known, workspace) };
  if (wanted === false) return {};
  const name = wanted === true ? nameFor(title) : wanted;
  if (!NAME.test(name)) throw new UsageError(`"${name}" cannot name a branch. Use letters, digits and dashes.`);
  const recorder = await new ProjectCheckpoints(workspace).recorder();
  const wish = { sessionId: conversationId, title: title || undefined, name };
  const slow = setTimeout(() => process.stderr.isTTY && tell(COPYING), PATIENCE_MS);
  const stop = new AbortController();
  const interrupt = (): void => stop.abort(new UserError('Stopped. No worktree was made.'));
  process.once('SIGINT', interrupt);
  const worktree = await createWorktree(recorder, wish, stop.signal).finally(() => {
    clearTimeout(slow);
    process.off('SIGINT', interrupt);
  });
  if (!worktree.row.branch)
    tell(`${workspace.tree.root} is no git repository with a commit, so the work is done in a copy without a branch.`);
  return { worktree, isNew: true };
}

function claimed(worktree: Worktree, { database }: Workspace): Worktree {
  const { id, name } = worktree.row;
  if (ownerLives(new JobStore(database).get(id)?.owner ?? null))
    throw new UserError(`Job ${id} is at work in that worktree. Use \`tongs attach ${id}\` or \`tongs jobs send\`.`);
  if (!worktree.claim()) throw new UserError(`The worktree ${name ?? id} is open in another tongs. Leave it first.`);
  return worktree;
}

function nameFor(title: string): string {
  const words = title.toLowerCase().match(/\b[a-z]{2,14}\b/g) ?? [];
  const telling = words.filter((word) => !/^(the|an|to|of|in|for|and|please)$/.test(word));
  return [...telling.slice(0, NAME_WORDS), randomHex(4)].join('-');
}
