// What worktrees need of undo.
import { applyPlan } from '../checkpoints/apply.ts';
import type { RequestKey } from '../checkpoints/ledger.ts';
import { type Problem, planChanges } from '../checkpoints/plan.ts';
import type { Recorder } from '../checkpoints/recorder.ts';
import { type Change, isFileChange, type State } from '../checkpoints/state.ts';

/** What undo knows of the tree, with the contents in its store. Of a tree that is too large for it, nothing. */
export const statesOf = (recorder: Recorder, signal: AbortSignal): Promise<Map<string, State>> =>
  recorder.inTurn(signal, async () => new Map(await recorder.currentStates(signal).catch(() => [])));

/** Call it during a turn. */
export async function mergeInto(
  recorder: Recorder,
  key: RequestKey,
  wanted: Change[],
): Promise<{ merged: string[]; conflicts: Problem[] }> {
  const { root } = recorder.setting.tree;
  const plan = await planChanges(root, wanted, recorder.store, 'stop');
  const conflicts = [...plan.conflicts, ...plan.impossible];
  if (conflicts.length) return { merged: [], conflicts };
  const { done, failed } = await applyPlan(root, plan, recorder.store);
  recorder.ledger.record(key, 'agent', done);
  recorder.noteWritten(done);
  return { merged: done.filter(isFileChange).map(({ path }) => path), conflicts: failed };
}
