import { resolve } from 'node:path';
import { UnlockedFolders } from '@tongs/foundation/paths';
import { areBuildOutput } from '../worktrees/repository.ts';
import { statHere } from './capture.ts';
import { planGit } from './git-plan.ts';
import { type OnConflict, planChanges, REBUILT } from './plan.ts';
import type { Recorder } from './recorder.ts';
import { type Change, isGitChange, type Problem } from './state.ts';
import type { Turn } from './turns.ts';

export interface RestoreOptions {
  dryRun?: boolean;
  /** Anything but `stop` also gives up what cannot be restored. */
  onConflict?: OnConflict;
}

export interface Report {
  /**
   * `nothing`: there is no step to take. `unchanged`: the request changed no files. `blocked`: by conflicts or
   * by content that the store lacks, and nothing was changed. `partial`: all was done but the `impossible`.
   */
  outcome: 'done' | 'partial' | 'planned' | 'blocked' | 'unchanged' | 'nothing';
  changes: Change[];
  conflicts: Problem[];
  impossible: Problem[];
  /** What stays as it is, at no loss. */
  leftAlone: Problem[];
  /** Some of that has an unknown author. */
  ofOthers?: boolean;
  /** An earlier request has changes that one more undo would revert. */
  earlier?: boolean;
  /** The first words of the request that is undone. */
  request?: string;
}

export const EMPTY: Report = { outcome: 'nothing', changes: [], conflicts: [], impossible: [], leftAlone: [] };

/** Makes `wanted` happen to the files and to git in one transaction, of which `record` is a part. */
export const restore: typeof carryOut = async (recorder, turn, wanted, ...rest) => {
  const at = ({ path }: Change): string => resolve(recorder.setting.tree.root, path);
  const unlocked = new UnlockedFolders();
  let report = EMPTY;
  try {
    for (const path of wanted.flatMap((change) => (change.before?.kind === 'folder' ? at(change) : [])).sort()) {
      const stats = statHere(path);
      if (stats?.isDirectory()) unlocked.open(path, stats);
    }
    report = await carryOut(recorder, turn, wanted, ...rest);
    return report;
  } finally {
    const wasApplied = report.outcome === 'done' || report.outcome === 'partial';
    unlocked.lockAgain(new Set(wasApplied ? report.changes.map(at) : []));
  }
};

async function carryOut(
  recorder: Recorder,
  turn: Turn,
  wanted: Change[],
  { dryRun, onConflict = 'stop' }: RestoreOptions,
  signal: AbortSignal,
  record: (report: Report) => void,
): Promise<Report> {
  const { setting, store, lookout } = recorder;
  const { root } = setting.tree;
  const files = await planChanges(
    root,
    wanted.filter((change) => !isGitChange(change)),
    store,
    onConflict,
  );
  const clashing = files.conflicts.map(({ path }) => path);
  if (onConflict === 'stop' && (await areBuildOutput(clashing, root, { env: setting.env })))
    files.leftAlone.push(...files.conflicts.splice(0).map(({ path }) => ({ path, why: REBUILT })));
  const git = await planGit(root, recorder.git, wanted.filter(isGitChange));
  signal.throwIfAborted();

  const doubtful = new Set(wanted.flatMap((change) => (change.doubtful ? change.path : [])));
  const changes = [...files.changes, ...git.changes].map(
    (change): Change => ({ ...change, doubtful: doubtful.has(change.path) || undefined }),
  );
  const written = new Set(changes.map(({ path }) => path));
  const conflicts = [...files.conflicts, ...git.conflicts].filter(({ path }) => !written.has(path));
  const isRebuildable = lookout.rebuildable();
  const impossible = [
    ...files.lacking,
    ...files.impossible.filter(({ path }) => !isRebuildable(path)),
    ...git.impossible,
  ];
  const leftAlone = [
    ...files.leftAlone,
    ...files.impossible.filter(({ path }) => isRebuildable(path)),
    ...git.leftAlone,
  ];
  const found = { changes, conflicts, impossible, leftAlone };
  const stops = onConflict === 'stop';
  if (stops && (conflicts.length || files.lacking.length))
    return { ...found, impossible: files.lacking, outcome: 'blocked' };
  if (dryRun) return { ...found, outcome: 'planned' };

  const report: Report = { ...found, outcome: stops && impossible.length ? 'partial' : 'done' };
  const plan = { changes: [...files.changes, ...git.writes], fresh: new Map([...files.fresh, ...git.fresh]) };
  await recorder.apply(turn, plan, signal, () => record(report));
  return report;
}
