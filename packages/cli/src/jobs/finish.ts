// The ends of a job: it is stopped, and its work is merged or dropped.
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { openWorkspace } from '@tongs/agent';
import { beforeWorktreeRemoval } from '@tongs/agent/hooks';
import { PlanStore } from '@tongs/agent/plans';
import { Ledger, ProjectCheckpoints } from '@tongs/core/checkpoints';
import { markConflicts, stillMarked, type Worktree } from '@tongs/core/worktrees';
import { type Entry as LogEntry, textPart, UserError } from '@tongs/foundation';
import { headOf, isUnfinished } from '@tongs/foundation/jobs';
import type { Workspace } from '@tongs/foundation/settings';
import { counted, shortList } from '@tongs/foundation/text';
import { renderText } from '@tongs/prompt/texts';
import { endProcess } from './connection.ts';
import type { JobHome } from './home.ts';
import { type Entry, refuseFormer } from './listing.ts';
import { sendTo } from './scripting.ts';

/** A merge met conflicts that the job can be asked to resolve. */
export class Resolvable extends UserError {
  readonly conflicts: string;

  constructor(conflicts: string, id: string) {
    super(`${conflicts}\n\`tongs jobs merge --resolve ${id}\` has the job resolve them.`);
    this.conflicts = conflicts;
  }
}

export async function stopEntry(home: JobHome, { id, state, job }: Entry): Promise<string> {
  if (isUnfinished(state) && !job?.owner) throw new UserError(`${id} is open in another tongs. Stop it there.`);
  await endProcess(home, id);
  return isUnfinished(state) ? `Stopped ${id}.` : `${id} was not at work.`;
}

/** Does `work` while nothing else runs in the job, or can start to. */
async function alone<Value>(home: JobHome, entry: Entry, work: () => Promise<Value>): Promise<Value> {
  const { id, job, worktree } = entry;
  if (job) await endProcess(home, id);
  if (job && !home.jobs.claim(id)) throw new UserError(`Job ${id} is in use, or gone. Look again with \`tongs jobs\`.`);
  try {
    if (worktree && !worktree.claim()) throw new UserError(`${id} is open in another tongs. Leave it first.`);
    return await work().finally(() => worktree?.release());
  } finally {
    home.jobs.release(id);
  }
}

function refuseUnfinished({ id, state, doing }: Entry): void {
  if (!isUnfinished(state)) return;
  throw new UserError(`Job ${id} is ${state} (${doing}). Let it finish, or use \`tongs jobs stop ${id}\`.`);
}

export async function inParent<Value>({ parent }: Worktree, work: (workspace: Workspace) => Promise<Value>) {
  if (!existsSync(parent.root)) throw new UserError(`Cannot merge: ${parent.root} no longer exists.`);
  const workspace = await openWorkspace({ cwd: parent.root }, () => {});
  return work(workspace).finally(() => workspace.database.close());
}

/** Resolves to what to tell the person. */
export async function mergeEntry(home: JobHome, entry: Entry, { resolve = false } = {}): Promise<string> {
  const { id, worktree } = entry;
  refuseFormer(entry);
  if (entry.job) refuseUnfinished(entry);
  if (!worktree) throw new UserError(`Job ${id} has no worktree: its changes are in ${entry.folder} already.`);
  const outcome = await alone(home, entry, () =>
    inParent(worktree, (workspace) => merge(home, { ...entry, worktree }, workspace, resolve && !!worktree.row.name)),
  );
  if (typeof outcome === 'string') return outcome;
  const files = shortList(outcome);
  await sendTo(home, id, renderText('reminders/conflicts', { files }), () => {});
  throw new UserError(`Nothing was merged yet. Job ${id} is resolving the conflicts in ${files}. Then merge again.`);
}

/** Resolves to its report, or to the files in which conflicts are marked for the job. */
async function merge(home: JobHome, entry: Entry & { worktree: Worktree }, workspace: Workspace, resolve: boolean) {
  const { id, worktree } = entry;
  const unresolved = stillMarked(worktree);
  if (unresolved.length && resolve) return unresolved;
  if (unresolved.length)
    throw new UserError(`Nothing was merged: conflicts are still marked in ${shortList(unresolved)}.`);
  const key = requestFor(entry, workspace);
  const recorder = await new ProjectCheckpoints(workspace).recorder();
  const { merged, conflicts, rebuilt, discarded } = await worktree.merge(recorder, key, new AbortController().signal);
  if (conflicts.length) {
    const marked = resolve ? await markConflicts(worktree, conflicts, recorder) : [];
    if (marked.length) return marked;
    const list = conflicts.map(({ path, why }) => `  ${path}: ${why}`).join('\n');
    const cause = `Nothing was merged, because these files conflict with yours:\n${list}`;
    if (worktree.row.name && !resolve) throw new Resolvable(cause, id);
    throw new UserError(`${cause}\nMake the two agree, and merge again. Its files are in ${entry.folder}.`);
  }
  const mark = new Ledger(workspace.database, workspace.tree).markRequest(key);
  new PlanStore(workspace).noteMerge(worktree.tree, key.sessionId, mark);
  bringHome(key.sessionId, worktree, workspace);
  const commits = await worktree.commits();
  const warnings = await remove(home, entry, commits > 0);
  const lines = [
    merged.length ? `Merged ${counted(merged.length, 'file')}: ${shortList(merged)}` : 'There was nothing to merge.',
    discarded.length && `Kept your uncommitted work, which the job had reverted or deleted: ${shortList(discarded)}`,
    rebuilt.length && `Not merged, so install or build again if needed: ${shortList(rebuilt)}`,
    commits && `The branch ${worktree.row.branch} stays, for its ${counted(commits, 'commit')}.`,
    merged.length && `To take it back: tongs undo --session ${key.sessionId.slice(0, 8)}`,
    ...warnings,
  ];
  return lines.filter(Boolean).join('\n');
}

const noteOf = (text: string): LogEntry => ({
  kind: 'message',
  message: { role: 'user', content: [textPart(renderText('reminders/note', { text }))] },
});

/** A merge is the last request of the work's conversation. A worktree that was only edited by hand has none yet. */
function requestFor({ conversationId, title }: Entry, { database, conversations }: Workspace) {
  if (!headOf(database, conversationId)) {
    conversations.create(undefined, conversationId).append(noteOf(title));
    conversations.rename(conversationId, `Merge of ${title}`);
    conversations.release(conversationId);
  }
  return { sessionId: conversationId, requestId: headOf(database, conversationId) as number };
}

/** The conversation becomes the parent's latest, which is the one that `tongs undo` and `tongs -c` take. */
function bringHome(id: string, { tree, parent }: Worktree, { database, conversations }: Workspace): void {
  database.run('UPDATE conversations SET tree_id = ? WHERE tree_id = ?', parent.id, tree.id);
  const conversation = conversations.claim(id);
  if (!conversation) return;
  conversation.append(noteOf(renderText('reminders/merged', { from: tree.root, to: parent.root })));
  conversations.release(id);
}

/** What would be lost with it, in words. */
export async function unmergedWork({ job, state, worktree, isFormer }: Entry): Promise<string | undefined> {
  if (isFormer) return 'files that may be unmerged work';
  const [files, commits] = [worktree?.fileChanges().length, await worktree?.commits()];
  const parts = [
    files && counted(files, 'changed file'),
    commits && counted(commits, 'commit'),
    job && isUnfinished(state) && 'work under way',
  ];
  return parts.filter(Boolean).join(' and ') || undefined;
}

export async function dropEntry(home: JobHome, entry: Entry): Promise<string> {
  const { id, job, folder } = entry;
  if (entry.isFormer) await rm(folder, { recursive: true, force: true });
  const warnings = await alone(home, entry, () => remove(home, entry, false));
  const stays = job && !entry.worktree ? ` What it changed in ${folder} stays.` : '';
  return [`Dropped ${id}.${stays}`, ...warnings].join('\n');
}

/** Resolves to the warnings of hooks. */
async function remove(home: JobHome, { id, job, worktree, conversationId }: Entry, keepBranch: boolean) {
  const warnings: string[] = [];
  const options = job?.options ?? home.options ?? {};
  if (worktree) await beforeWorktreeRemoval(worktree.tree, conversationId, options, (text) => warnings.push(text));
  // Standing in a folder that is gone, this process could start no other.
  if (worktree && process.cwd().startsWith(worktree.tree.root)) process.chdir('/');
  home.jobs.remove(id);
  await worktree?.remove({ keepBranch });
  return warnings;
}
