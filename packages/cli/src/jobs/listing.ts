// What `tongs jobs` lists: the jobs, and the worktrees that hold work without being a job's.
import { join } from 'node:path';
import { PlanStore } from '@tongs/agent/plans';
import { BlobStore, Worktree } from '@tongs/core/worktrees';
import { type StepStatus, UserError } from '@tongs/foundation';
import { type Job, type JobState, stateOf } from '@tongs/foundation/jobs';
import { readableEntries, statOf, userHomeOf } from '@tongs/foundation/paths';
import { findPlace, treeById } from '@tongs/foundation/project';
import { ownerLives } from '@tongs/foundation/storage';
import { costUsd, UsageLedger } from '@tongs/foundation/usage';
import type { JobHome } from './home.ts';

export interface Entry {
  id: string;
  state: JobState;
  title: string;
  doing: string;
  conversationId: string;
  project: string;
  folder: string;
  updatedAt: number;
  /** Of the latest plan that it runs. */
  steps?: { id: string; title: string; status: StepStatus }[];
  job?: Job;
  worktree?: Worktree;
  /** A folder that tongs 0.1.0 left, which recorded neither its project nor what it started from. */
  isFormer?: true;
}

export type Lines = { files: number; added: number; removed: number };

const NEEDS_YOU_FIRST: JobState[] = ['waiting', 'failed', 'stopped', 'done', 'running'];

export function listEntries(home: JobHome, { everywhere = false } = {}): Entry[] {
  const worktrees = Worktree.all(home).filter(({ row }) => row.readyAt);
  const jobs = home.jobs.all();
  const others = worktrees.filter(({ row }) => !jobs.some(({ id }) => id === row.id));
  const entries = [
    ...jobs.map((job) => jobEntry(home, job, worktrees)),
    // A sub-agent's is its parent's business for as long as it works.
    ...others.filter(({ row }) => row.name || !ownerLives(row.owner)).map(worktreeEntry),
    ...(everywhere ? formerEntries(home) : []),
  ];
  const here = everywhere ? undefined : findPlace(process.cwd(), userHomeOf(home.env)).project;
  return entries
    .filter(({ project }) => !here || project === here)
    .sort((a, b) => NEEDS_YOU_FIRST.indexOf(a.state) - NEEDS_YOU_FIRST.indexOf(b.state));
}

function jobEntry({ database }: JobHome, job: Job, worktrees: Worktree[]): Entry {
  const { id, title, conversationId, updatedAt } = job;
  const worktree = worktrees.find(({ row }) => row.id === id);
  const tree = treeById(database, job.treeId);
  const { project, root: folder } = tree;
  const steps = new PlanStore({ database, tree, cwd: job.options.cwd }).stepsIn(conversationId);
  const entry = { id, title, conversationId, updatedAt, project, folder, steps, job, worktree };
  if (worktree && ownerLives(worktree.row.owner)) return { ...entry, state: 'running', doing: 'Open in a terminal' };
  const state = stateOf(job);
  return { ...entry, state, doing: state === job.state ? job.doing : 'Interrupted. Attach, and it goes on' };
}

function worktreeEntry(worktree: Worktree): Entry {
  const { id, title, name, sessionId, owner, createdAt } = worktree.row;
  const isOpen = ownerLives(owner);
  return {
    id,
    state: isOpen ? 'running' : 'stopped',
    title: title ?? name ?? '',
    doing: isOpen ? 'Open in a terminal' : 'Kept, and not merged',
    conversationId: sessionId,
    project: worktree.tree.project,
    folder: worktree.tree.root,
    updatedAt: createdAt,
    worktree,
  };
}

function formerEntries({ home }: JobHome): Entry[] {
  const folders = readableEntries(join(home, 'worktrees')).filter(({ name }) => /^[0-9a-f]{12}$/.test(name));
  return folders.map(({ name: id }) => {
    const folder = join(home, 'worktrees', id);
    const about = { title: 'Left by tongs 0.1.0', doing: folder, conversationId: '', project: '' };
    return { id, state: 'stopped', ...about, folder, updatedAt: statOf(folder)?.mtimeMs ?? 0, isFormer: true };
  });
}

export function refuseFormer({ id, folder, isFormer }: Entry): void {
  if (!isFormer) return;
  const cure = `\`git status\` in ${folder} shows its work. Copy what you need, then use \`tongs jobs drop ${id}\`.`;
  throw new UserError(`${id} is a worktree of tongs 0.1.0, which cannot be merged or continued. ${cure}`);
}

/** By its id, the unique beginning of that, or its name or branch in this project. */
export function findEntry(home: JobHome, given: string): Entry {
  const isNamed = ({ worktree }: Entry): boolean => given === worktree?.row.name || given === worktree?.row.branch;
  const named = listEntries(home).filter(isNamed);
  const begins = ({ id }: Entry): boolean => given !== '' && id.startsWith(given.toLowerCase());
  const [entry, ...alike] = named.length ? named : listEntries(home, { everywhere: true }).filter(begins);
  if (!entry) throw new UserError(`There is no job "${given}". \`tongs jobs\` lists them.`);
  if (alike.length) throw new UserError(`Several jobs start with "${given}". Give more of the id.`);
  return entry;
}

export const costOf = ({ database }: JobHome, { conversationId, job, worktree }: Entry): number | null =>
  job || worktree?.row.name ? costUsd(new UsageLedger(database).total({ conversation: conversationId })) : null;

export const stepCount = (steps: NonNullable<Entry['steps']>): string =>
  `${steps.filter(({ status }) => status === 'done').length}/${steps.length} steps`;

export const storeOf = ({ home, env }: JobHome): BlobStore => new BlobStore(join(home, 'checkpoints'), env);

/** Nothing for a worktree that is changing or going too fast to be read. */
export const linesOf = async (home: JobHome, { worktree }: Entry): Promise<Lines | undefined> =>
  worktree?.lines(storeOf(home)).catch(() => undefined);
