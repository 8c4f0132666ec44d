import { UserError } from '@tongs/foundation';
import type { Job } from '@tongs/foundation/jobs';
import { ownerLives } from '@tongs/foundation/storage';
import type { JobHome } from './home.ts';

/** The job that `given` names. A worktree that `-w` has kept becomes one. */
export async function jobNamed(home: JobHome, given: string): Promise<Job> {
  const running = home.jobs.get(given);
  if (running && ownerLives(running.owner)) return running;
  const { findEntry, refuseFormer } = await import('./listing.ts');
  const entry = findEntry(home, given);
  const { id, job, worktree, conversationId, title, folder } = entry;
  refuseFormer(entry);
  if (worktree && ownerLives(worktree.row.owner))
    throw new UserError(`${id} is open in another tongs. Leave it first.`);
  if (job) return job;
  if (!worktree?.row.name) throw new UserError(`${id} is what a sub-agent left. You can review, merge or drop it.`);
  const { id: treeId } = worktree.tree;
  return home.jobs.add({ id, treeId, conversationId, title, options: { cwd: folder }, pending: [], state: 'done' });
}
