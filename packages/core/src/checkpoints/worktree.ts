import { mkdirSync, symlinkSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { messageOf, ToolError, type Tree as WorkingCopy } from '@tongs/foundation';
import { isSecretFile } from '@tongs/foundation/paths';
import { git } from '@tongs/foundation/processes';
import { addWorktree, removeTree } from '@tongs/foundation/project';
import { randomHex } from '@tongs/foundation/random';
import { applyPlan } from './apply.ts';
import type { RequestKey } from './ledger.ts';
import { planChanges } from './plan.ts';
import type { Recorder } from './recorder.ts';
import { isIgnored } from './scan.ts';
import { type Change, isFileChange, type State } from './state.ts';
import { Tree } from './tree.ts';

/** Ignored folders by these names are shared. Others hold build output, which must not land in the user's tree. */
const DEPENDENCY_FOLDER =
  /^(node_modules|bower_components|\.yarn|\.pnpm-store|\.?venv.*|\.?env|__pypackages__|\.?vendor|\.bundle|deps|third[_-]party|Pods)$/;

export interface Worktree {
  tree: WorkingCopy;
  /** Brings its changes into the parent's tree, three-way. If there are conflicts, nothing is merged. */
  merge(): Promise<{ merged: string[]; conflicts: string[] }>;
  remove(): Promise<void>;
}

/** A copy of the parent's files as they are now, for an agent to work in. The user's repository is not touched. */
export async function createWorktree(
  recorder: Recorder,
  parent: WorkingCopy,
  key: RequestKey,
  signal: AbortSignal,
): Promise<Worktree> {
  const { store, setting } = recorder;
  const root = join(setting.home, 'worktrees', randomHex(12));
  const parentRoot = parent.root;
  const inProject = !parent.parent;
  const tree = new Tree(recorder.scanSetting(root));
  mkdirSync(root, { recursive: true, mode: 0o700 });
  const copy = addWorktree(setting.database, parent, root);
  const remove = async (): Promise<void> => {
    await rm(root, { recursive: true, force: true, maxRetries: 3 });
    removeTree(setting.database, copy);
  };

  const shared = new Set<string>();
  try {
    await recorder.inTurn(signal, async () => {
      const states = inProject ? await recorder.currentStates(signal) : await statesOf(recorder, parentRoot, signal);
      const files = await checkOut(recorder, states, root);
      for (const [path] of states.filter(isShared)) {
        symlinkSync(join(parentRoot, path), join(root, path));
        shared.add(path);
      }
      await startRepository(root, [...files, ...shared], setting.env, signal);
      await tree.scan(0, signal);
    });
  } catch (error) {
    await remove();
    signal.throwIfAborted();
    throw new ToolError(`Cannot make a worktree of ${parentRoot}: ${messageOf(error)}`);
  }

  let unmerged: Change[] = [];
  const merge: Worktree['merge'] = () =>
    recorder.inTurn(signal, async () => {
      unmerged = unmerged.concat((await tree.scan(0, signal)).map(({ change }) => change));
      const wanted = unmerged.filter(
        ({ path, before, after }) => !shared.has(path) && ![before, after].some((state) => state && isIgnored(state)),
      );
      const plan = await planChanges(parentRoot, wanted, store, 'stop');
      const conflicts = [...plan.conflicts, ...plan.impossible].map(({ path }) => path);
      if (conflicts.length) return { merged: [], conflicts };
      const { done, failed } = await applyPlan(parentRoot, plan, store);
      if (inProject) {
        recorder.ledger.record(key, 'agent', done);
        recorder.noteWritten(done);
      }
      if (!failed.length) unmerged = [];
      return { merged: done.filter(isFileChange).map(({ path }) => path), conflicts: failed.map(({ path }) => path) };
    });
  return { tree: copy, merge, remove };
}

async function statesOf(recorder: Recorder, root: string, signal: AbortSignal): Promise<[string, State][]> {
  const tree = new Tree(recorder.scanSetting(root));
  await tree.scan(0, signal);
  return tree.states();
}

const isShared = ([path, state]: [string, State]): boolean =>
  isIgnored(state) && DEPENDENCY_FOLDER.test(basename(path));

/** Returns the paths of the files and links. */
async function checkOut({ store }: Recorder, states: [string, State][], root: string): Promise<string[]> {
  // A `.git` file points at the user's repository.
  const copied = states.filter(([path, state]) => state.kind !== 'uncovered' && basename(path) !== '.git');
  const changes = copied.map(([path, after]) => ({ path, after }));
  const [failure] = (await applyPlan(root, { changes, fresh: new Map() }, store)).failed;
  if (failure) throw new Error(`${failure.path}: ${failure.why}`);
  return changes.filter(isFileChange).map(({ path }) => path);
}

/** Gives the agent a `git diff` of its own work, and keeps git from finding a repository further up. */
async function startRepository(
  root: string,
  files: string[],
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<void> {
  const call = { cwd: root, env: { PATH: env.PATH, GIT_CONFIG_NOSYSTEM: '1' }, signal };
  const settings = ['user.name=tongs', 'user.email=tongs@localhost', 'gc.auto=0', 'maintenance.auto=false'];
  await git(['init', '-q', '--template='], call);
  // The sandbox keeps denied files out of diffs through this folder.
  mkdirSync(join(root, '.git/info'), { recursive: true });
  // Whatever was copied is tracked, or its folder could count as ignored. Secret files stay out of `git show`'s reach.
  const input = [files.flatMap((path) => (isSecretFile(path) ? [] : `${path}\0`)).join('')];
  await git(['update-index', '--add', '-z', '--stdin'], { ...call, input });
  await git([...settings.flatMap((setting) => ['-c', setting]), 'commit', '-q', '--allow-empty', '-m', 'Start'], call);
}
