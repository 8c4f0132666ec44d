// Turns changes of git's state into changes of its files, so that they join the transaction of the tree's own.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { branchesElsewhere, type RepositoryFolders } from '@tongs/foundation/paths';
import { hashBlob } from '../blob-id/index.ts';
import { captureNow } from './capture.ts';
import {
  FOLDER,
  fileOf,
  type GitState,
  INDEX_FLAGS,
  INTENDED,
  packedValues,
  REMOTE_REFS,
  remoteValues,
  STASH_LOG,
  smallValues,
  textAt,
  timeOfStash,
  type Values,
} from './git-state.ts';
import { addMissingFolders, type Plan, respectFolders } from './plan.ts';
import { type Change, netChanges, type State } from './state.ts';

export interface GitPlan extends Omit<Plan, 'lacking'> {
  /** What makes `changes` happen. */
  writes: Change[];
}

/** One name, to be taken from one value to another. */
interface Step {
  change: Change;
  name: string;
  from?: string;
  to?: string;
}

const REFS_AT_ONCE = 200;

const textOf = (state: State | undefined): string | undefined => (state?.kind === 'git' ? state.value : undefined);
const isRef = ({ name }: Step): boolean => name === 'HEAD' || name.startsWith('refs/');

export async function planGit(root: string, git: GitState, wanted: Change[]): Promise<GitPlan> {
  const plan: GitPlan = { changes: [], writes: [], fresh: new Map(), conflicts: [], impossible: [], leftAlone: [] };
  const byRepository = new Map<string, Step[]>();
  for (const [path, changes] of netChanges(wanted)) {
    const [, folder = '', name = ''] = /^(.*?\/)??\.git\/(.*)$/s.exec(path) ?? [];
    // Across a gap lies somebody else's commit, so only the nearest step can be taken.
    const [change, beyond] = changes as [Change, Change?];
    if (beyond && name.startsWith('refs/') && !name.startsWith(REMOTE_REFS))
      plan.impossible.push({ path, why: 'somebody else moved it in between' });
    if (!byRepository.has(folder)) byRepository.set(folder, []);
    byRepository.get(folder)?.push({ change, name, from: textOf(change.before), to: textOf(change.after) });
  }
  for (const [folder, steps] of byRepository) {
    const repository = git.repository(folder);
    if (repository) await planRepository(git, repository, steps, plan);
    else plan.leftAlone.push({ path: `${folder}.git`, why: 'the repository is no longer there' });
  }
  const files = { changes: plan.writes, conflicts: plan.conflicts };
  respectFolders(root, files);
  addMissingFolders(root, files);
  return { ...plan, writes: files.changes };
}

async function planRepository(git: GitState, repository: RepositoryFolders, all: Step[], plan: GitPlan): Promise<void> {
  const index = all.some(({ name }) => name.startsWith('index/')) ? await git.indexValues(repository) : [];
  const packed = packedValues(textAt(join(repository.shared, 'packed-refs')));
  const now: Values = new Map([
    ...packed,
    ...remoteValues(repository),
    ...Object.entries(smallValues(repository)),
    ...index,
  ]);
  const isFetchedSince = ({ name, from }: Step): boolean => name.startsWith(REMOTE_REFS) && now.get(name) !== from;
  const open = all.filter((step) => now.get(step.name) !== step.to && !isFetchedSince(step));
  const head = open.find(({ name }) => name === 'HEAD');
  const busy = open.find(({ name }) => existsSync(`${fileOf(repository, name)}.lock`));
  if (busy) return void plan.conflicts.push({ path: busy.change.path, why: 'git has locked it' });
  // The files were those of the branch that has been left since.
  if (head && now.get('HEAD') !== head.from)
    return void plan.conflicts.push({ path: head.change.path, why: 'something else has been checked out since' });

  const missing = await missingObjects(git, repository, open);
  const elsewhere = branchesElsewhere(repository);
  const isOwnRef = (step: Step): boolean => isRef(step) && !step.name.startsWith(REMOTE_REFS);
  const free = open.filter((step) => isOwnRef(step) && !missing.has(step) && !reasonToHold(step, now, elsewhere));
  const pushed = await pushedAmong(git, repository, free);
  const held = new Set<string>();
  for (const step of open.filter((each) => isRef(each) || missing.has(each))) {
    let why = pushed.has(step) ? 'its commits are on a remote' : reasonToHold(step, now, elsewhere);
    if (missing.has(step)) why = 'git has discarded its content';
    if (!why) continue;
    held.add(step.name);
    const isSpare = step.to === undefined && now.get(step.name) === step.from;
    plan[isSpare ? 'leftAlone' : 'impossible'].push({ path: step.change.path, why });
  }
  // The index and a half-done rebase belong to the commit that is checked out.
  const branch = Buffer.from(head?.to ?? now.get('HEAD') ?? '', 'latin1')
    .toString()
    .slice('ref: '.length, -1);
  const staysPut = held.has('HEAD') || held.has(branch);
  const steps = open.filter(
    ({ name, from }) => !held.has(name) && now.get(name) === from && (!staysPut || /^(refs|stash)\/|^HEAD$/.test(name)),
  );
  plan.changes = plan.changes.concat(steps.map(({ change }) => change));
  for (const [path, content] of await filesFor(git, repository, steps, now)) addWrite(plan, path, content);
}

function reasonToHold({ name, from, to }: Step, now: Values, elsewhere: Set<string>): string | undefined {
  if (now.get(name) !== from) return 'it has moved on since';
  if (elsewhere.has(name)) return 'it is checked out in another worktree';
  const branch = name === 'HEAD' && to?.slice('ref: '.length, -1);
  return branch && elsewhere.has(branch) ? `${branch} is checked out in another worktree` : undefined;
}

/** The steps that would give up commits which a remote has. */
async function pushedAmong(git: GitState, repository: RepositoryFolders, refs: Step[]): Promise<Set<Step>> {
  const isPushed = async (group: Step[]): Promise<boolean> => {
    const others = [...group.map(({ name }) => `--exclude=${name.replace('refs/heads/', '')}`), '--branches'];
    const kept = group[0]?.to ? [group[0].to.trim()] : others;
    const args = ['rev-list', '--count', ...group.map(({ from = '' }) => from.trim()), '--not', ...kept];
    const [all, local] = await Promise.all([args, [...args, '--remotes']].map((each) => git.run(repository, each)));
    return `${all}` !== `${local}`;
  };
  const leaving = refs.filter(({ name, from }) => from && !from.startsWith('ref: ') && name !== 'HEAD');
  const deleted = leaving.filter(({ to }) => !to);
  const suspects = leaving.filter(({ to }) => to);
  // Refs can go by the hundred, and mostly one question clears them all.
  while (deleted.length) {
    const group = deleted.splice(0, REFS_AT_ONCE);
    if (await isPushed(group)) suspects.push(...group);
  }
  const pushed = new Set<Step>();
  for (const step of suspects) if (await isPushed([step])) pushed.add(step);
  return pushed;
}

/** The steps that lead to an object which a `git gc` has removed. */
async function missingObjects(git: GitState, repository: RepositoryFolders, steps: Step[]): Promise<Set<Step>> {
  const needs = (step: Step): string[] => {
    const text = step.name.startsWith('stash/') ? step.name : step.to;
    const holdsObjects = step.to !== undefined && (isRef(step) || /^(index|stash)\//.test(step.name));
    // A submodule's commit is in another repository.
    return (holdsObjects && text?.match(/(?<=^|^stash\/|^1[02]\d+ )[0-9a-f]{40,64}/gm)) || [];
  };
  const input = steps.flatMap(needs).join('\n');
  const answer = input && `${await git.run(repository, ['cat-file', '--batch-check'], `${input}\n`)}`;
  const missing = new Set(answer.match(/^\w+(?= missing$)/gm));
  return new Set(steps.filter((step) => needs(step).some((oid) => missing.has(oid))));
}

/** The new content of each file that the steps touch. `now` is left as it will be. */
async function filesFor(git: GitState, repository: RepositoryFolders, steps: Step[], now: Values) {
  const { own, shared } = repository;
  const files = new Map<string, string | undefined>();
  const under = (prefix: string): Step[] => steps.filter(({ name }) => name.startsWith(prefix));
  for (const { name, to } of steps) {
    if (!/^(index|stash)\//.test(name)) files.set(fileOf(repository, name), to);
    if (to === undefined) now.delete(name);
    else now.set(name, to);
  }

  const gone = new Set(under('refs/').flatMap(({ name, to }) => (to ? [] : Buffer.from(name).toString('latin1'))));
  if (under('stash/').length) {
    gone.add('refs/stash');
    const { log, top } = stashOf(now);
    files.set(join(shared, STASH_LOG), log).set(join(shared, 'refs/stash'), top);
  }
  const packed = textAt(join(shared, 'packed-refs'));
  const rest = packed?.replace(/^\w+ (.+)\n(\^\w+\n)?/gm, (entry, name) => (gone.has(name) ? '' : entry));
  if (rest !== packed) files.set(join(shared, 'packed-refs'), rest);

  const entries = under('index/');
  if (!entries.length) return files;
  const recordOf = (name: string): string => `${name.slice('index/'.length)}\0`;
  const input = entries.flatMap(({ name, from, to }) => {
    const removal = from ? [`0 ${from.split(' ')[1]} 0`] : [];
    const stages = to?.replace(/ --.*/g, '').trim().split('\n') ?? [];
    return [...removal, ...stages].map((line) => `${line}\t${recordOf(name)}`);
  });
  const index = join(own, 'index');
  await git.withIndex(existsSync(index) ? readFileSync(index) : undefined, async (copy) => {
    const update = (options: string[], records: string[]) =>
      git.run(repository, ['update-index', '--no-split-index', '-z', ...options], records.join(''), copy);
    await update(['--index-info'], input);
    const having = (flag: string) => entries.flatMap(({ name, to }) => (to?.includes(flag) ? recordOf(name) : []));
    for (const flag in INDEX_FLAGS) if (having(flag).length) await update([flag, '--stdin'], having(flag));
    if (having(INTENDED.option).length) {
      // `git add -N` would need the files, which come back only later.
      const nothing = `${await git.run(repository, ['hash-object', '-t', 'tree', '--stdin'])}`.trim();
      const reset = ['reset', '-qN', '--pathspec-from-file=-', '--pathspec-file-nul', nothing];
      await git.run(repository, reset, having(INTENDED.option).join(''), copy);
    }
    files.set(index, textAt(copy));
  });
  return files;
}

/** The stash is the log of a ref, oldest first. */
function stashOf(values: Values): { log?: string; top?: string } {
  const placeOf = (value: string): number => Number(value.split('\n')[1]);
  const entries = [...values]
    .filter(([name]) => name.startsWith('stash/'))
    .sort(([, a], [, b]) => timeOfStash(a) - timeOfStash(b) || placeOf(a) - placeOf(b));
  const commits = entries.map(([name]) => name.slice('stash/'.length));
  const lines = entries.map(
    ([, rest], i) => `${commits[i - 1] ?? commits[i]?.replace(/./g, '0')} ${commits[i]} ${rest.split('\n')[0]}\n`,
  );
  return entries.length ? { log: lines.join(''), top: `${commits.at(-1)}\n` } : {};
}

function addWrite(plan: GitPlan, path: string, content: string | undefined): void {
  const { state: before } = captureNow(path);
  const folderMode = (folder: string): number => {
    const { state } = captureNow(folder);
    return state?.kind === 'folder' ? state.mode : folderMode(dirname(folder));
  };
  const mode = folderMode(dirname(path));
  let after: State | undefined = content === FOLDER ? { kind: 'folder', mode } : undefined;
  if (content !== undefined && !after) {
    const bytes = Buffer.from(content, 'latin1');
    const oid = hashBlob(bytes);
    after = before?.kind === 'file' ? { ...before, oid } : { kind: 'file', oid, mode: mode & 0o666 };
    plan.fresh.set(oid, bytes);
  }
  if (before || after) plan.writes.push({ path, before, after });
}
