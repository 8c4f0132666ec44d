import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type AgentOptions, openWorkspace, wireGuards } from '@tongs/agent';
import { UserError } from '@tongs/foundation';
import type { Job } from '@tongs/foundation/jobs';
import { treeFolderOf } from '@tongs/foundation/project';
import { randomHex, randomUuid } from '@tongs/foundation/random';
import type { Workspace } from '@tongs/foundation/settings';
import { ownerLives } from '@tongs/foundation/storage';
import { collapseSpace, shortened } from '@tongs/foundation/text';
import { connectTo, endProcess } from './connection.ts';
import type { JobHome } from './home.ts';
import { ownTerminal } from './notify.ts';
import { isPlanCommand } from './record.ts';
import { worktreeFor } from './worktree.ts';

const TITLE_LENGTH = 100;

interface Wish {
  options: AgentOptions;
  /** Its name, or whether there is to be one. */
  worktree: string | boolean;
  /** For a new task. */
  prompt?: string;
  /** For a conversation that is handed over: whether it was at work, and what it had not begun with. */
  handover?: { busy: boolean; queued: string[] };
  tell(text: string): void;
}

/** Resolves once the job is at work, or waits for an answer. If it cannot start, nothing is left of it. */
export async function startJob(home: JobHome, { options, prompt, handover, tell, ...wish }: Wish): Promise<Job> {
  const workspace = await openWorkspace(options, () => {});
  try {
    const { secrets, refreshSecrets } = await wireGuards({ workspace, options });
    refreshSecrets();
    const pending = (prompt ? [prompt] : (handover?.queued ?? [])).map((text) => secrets.mask(text));
    const earlier = conversationFor(options, workspace);
    const conversationId = earlier?.id ?? options.conversationId ?? randomUuid();
    const title = titleOf((prompt && !(earlier && isPlanCommand(prompt)) ? pending[0] : earlier?.title) ?? '');
    const { worktree, isNew } = await worktreeFor(workspace, wish.worktree, { conversationId, title, tell });
    const tree = worktree?.tree ?? workspace.tree;
    const known = home.jobs.all().find((job) => job.conversationId === conversationId || job.id === worktree?.row.id);
    if (known && ownerLives(known.owner))
      throw new UserError(`That is job ${known.id}. Use \`tongs attach ${known.id}\`.`);
    if (known) home.jobs.remove(known.id);
    const job = home.jobs.add({
      id: worktree?.row.id ?? known?.id ?? randomHex(8),
      treeId: tree.id,
      conversationId,
      title,
      options: { ...lasting(options), cwd: treeFolderOf(tree, workspace), terminal: ownTerminal() },
      pending,
      state: prompt || handover?.busy ? 'running' : 'done',
    });
    worktree?.release();
    if (job.state === 'done') return job;
    return await launch(home, job, prompt, tell).catch(async (error) => {
      if (handover) throw error;
      await endProcess(home, job.id);
      home.jobs.remove(job.id);
      if (isNew && !(await worktree?.holdsWork())) await worktree?.remove();
      throw error;
    });
  } finally {
    workspace.database.close();
  }
}

const titleOf = (prompt: string): string =>
  shortened(collapseSpace(prompt.replace(/^\/best-of \S+|^\/plan (--max-\S+ \S+ )*(-- )?/, '').trim()), TITLE_LENGTH);

function conversationFor({ resume, forkSession }: AgentOptions, { conversations }: Workspace) {
  if (!resume) return undefined;
  const row = conversations.find(resume === 'latest' ? undefined : resume);
  if (!forkSession && !ownerLives(row.owner)) return row;
  const { id } = conversations.fork(row);
  conversations.release(id);
  return conversations.find(id);
}

/** The options as they apply from another folder, and at every later start. */
export function lasting({ resume: _, forkSession: __, conversationId: ___, ...options }: AgentOptions): AgentOptions {
  const absolute = (paths?: string[]) => paths?.map((path) => (existsSync(path) ? resolve(path) : path));
  const { addDirs, mcpConfigs, pluginDirs } = options;
  const [settings] = absolute(options.settings ? [options.settings] : undefined) ?? [];
  return {
    ...options,
    settings,
    addDirs: absolute(addDirs),
    mcpConfigs: absolute(mcpConfigs),
    pluginDirs: absolute(pluginDirs),
  };
}

async function launch(home: JobHome, job: Job, typed: string | undefined, tell: Wish['tell']): Promise<Job> {
  let begin = (): void => {};
  const begun = new Promise<void>((resolve) => {
    begin = resolve;
  });
  const connection = await connectTo(
    home,
    job.id,
    (message) => {
      if (message.type === 'notice' && message.level !== 'info') tell(message.text);
      if (message.type === 'question') tell(`${message.question.title} Answer with: tongs attach ${job.id}`);
      if (message.type === 'ready' || message.type === 'question') begin();
    },
    typed,
  );
  await Promise.race([begun, connection.lost]).finally(connection.close);
  return job;
}
