// What `--bg`, `-w` and `--best-of` make of a command line.
import { existsSync, mkdirSync } from 'node:fs';
import { type AgentOptions, openWorkspace } from '@tongs/agent';
import { Worktree } from '@tongs/core/worktrees';
import { type InOtherWorktree, messageOf, UsageError } from '@tongs/foundation';
import { treeFolderOf } from '@tongs/foundation/project';
import { randomUuid } from '@tongs/foundation/random';
import { ownerLives, ownerName } from '@tongs/foundation/storage';
import type { Flags } from '../arguments/flags.ts';
import { readPrompt } from '../headless/input.ts';
import { print, printError, printJson } from '../terminal/print.ts';
import { askLine } from './ask.ts';
import { dropEntry, mergeEntry, unmergedWork } from './finish.ts';
import { type JobHome, openJobHome } from './home.ts';
import { findEntry, listEntries } from './listing.ts';
import { lasting, startJob } from './start.ts';
import { worktreeFor } from './worktree.ts';

type Converse = (prompt: string, options: AgentOptions) => Promise<void>;

const isInteractive = (flags: Flags): boolean => !flags.print && flags.inputFormat !== 'stream-json';

const tell = (text: string): void => printError(`notice: ${text}`);

export async function converseWithJobFlags(given: string, options: AgentOptions, flags: Flags, converse: Converse) {
  // A name has no spaces, so in `tongs -w "fix the test"` this is the prompt.
  const isPrompt = typeof flags.worktree === 'string' && /\s/.test(flags.worktree);
  const worktree = isPrompt || flags.worktree;
  const task = isPrompt ? `${flags.worktree} ${given}`.trim() : given;
  if (flags.bestOf && !options.until?.trim()) throw new UsageError('--best-of needs --until COMMAND as its judge.');
  if (flags.bestOf && !/^[^,]+(,[^,]+)+$/.test(flags.bestOf))
    throw new UsageError('--best-of takes two or more models, with commas between them.');
  if (worktree && flags.keepTasks) throw new UsageError('--keep-tasks does not go with -w.');
  if (!task && process.stdin.isTTY && (flags.bestOf || flags.bg))
    throw new UsageError(`${flags.bg ? '--bg' : '--best-of'} needs a prompt.`);
  const prompt = flags.bestOf ? `/best-of ${flags.bestOf.replace(/\s/g, '')} ${task}` : task;

  if (!flags.bg) return worktree ? inWorktree(worktree, prompt, options, flags, converse) : converse(prompt, options);
  const home = openJobHome();
  const own =
    options.resume &&
    listEntries(home).find(({ conversationId }) => conversationId.startsWith(options.resume as string));
  const place = worktree ?? (own ? (own.worktree?.row.name && own.id) || false : true);
  const { id } = await startJob(home, { options, worktree: place, prompt: (await readPrompt(prompt)).text, tell });
  if (flags.outputFormat !== 'text') return printJson({ id });
  print(id);
  if (!process.stdout.isTTY) return;
  printError(`Watch it with \`tongs attach ${id}\`, or all jobs with \`tongs jobs\`.`);
  if (!options.permissionMode)
    printError('It waits when it needs an approval. With --permission-mode auto, few are needed.');
}

/** Goes on with a conversation where its files are. */
export async function followInto(
  other: InOtherWorktree,
  prompt: string,
  options: AgentOptions,
  flags: Flags,
  converse: Converse,
) {
  const home = openJobHome();
  const { id } = (Worktree.of(home, { id: other.treeId }) as Worktree).row;
  const job = home.jobs.get(id);
  if (job && ownerLives(job.owner) && isInteractive(flags))
    return (await import('./attach.ts')).attach(home, job, { prompt });
  return inWorktree(id, prompt, { ...options, resume: other.conversationId }, flags, converse);
}

async function inWorktree(
  wanted: string | true,
  prompt: string,
  options: AgentOptions,
  flags: Flags,
  converse: Converse,
) {
  const home = openJobHome();
  const workspace = await openWorkspace(options, () => {});
  const purpose = { conversationId: randomUuid(), title: '', tell };
  const worktree = (await worktreeFor(workspace, wanted, purpose)).worktree as Worktree;
  workspace.database.close();
  const { resume, forkSession, conversationId } = options;
  const there = { ...lasting(options), resume, forkSession, conversationId };
  const folder = treeFolderOf(worktree.tree, workspace);
  if (existsSync(worktree.tree.root)) mkdirSync(folder, { recursive: true });
  else throw new UsageError(`${worktree.tree.root} no longer exists. Use \`tongs jobs drop ${worktree.row.id}\`.`);
  process.chdir(folder);
  try {
    await converse(prompt, there);
  } finally {
    process.chdir(workspace.cwd);
    await leave({ ...home, options: there }, worktree.row.id, isInteractive(flags) && !process.exitCode);
  }
}

async function leave(home: JobHome, id: string, mayAsk: boolean): Promise<void> {
  const entry = findEntry(home, id);
  const { worktree, job } = entry;
  // After `/detach` it is the job's.
  if (worktree?.row.owner !== ownerName()) return;
  const work = await unmergedWork({ ...entry, state: 'done' });
  if (!work && !job) return void (await dropEntry(home, entry));
  worktree.release();
  if (!work) return;
  const name = worktree.row.branch ?? worktree.row.name;
  const answer = mayAsk ? await askLine(`\n${name} has ${work}. [m]erge, [K]eep or [d]rop? `) : '';
  try {
    if (/^m(erge)?$/.test(answer)) return print(await mergeEntry(home, findEntry(home, id)));
    if (/^d(rop)?$/.test(answer)) return print(await dropEntry(home, findEntry(home, id)));
  } catch (error) {
    printError(messageOf(error));
    process.exitCode = 1;
  }
  printError(
    `The work is kept on ${name}, in ${entry.folder}.\nGo on with \`tongs attach ${id}\`, or use \`tongs jobs merge ${id}\`.`,
  );
}
