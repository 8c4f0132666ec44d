// What worktrees need of undo.
import type { RequestKey } from '../checkpoints/ledger.ts';
import { planChanges } from '../checkpoints/plan.ts';
import type { Recorder } from '../checkpoints/recorder.ts';
import { type Change, isFileChange, type Problem, type State } from '../checkpoints/state.ts';
import type { Turn } from '../checkpoints/turns.ts';

/** What undo knows of the tree, with the contents in its store. Of a tree that is too large for it, nothing. */
export const statesOf = (recorder: Recorder, signal: AbortSignal): Promise<Map<string, State>> =>
  recorder.inTurn(signal, async () => new Map(await recorder.currentStates(signal).catch(() => [])));

/** All or nothing. What `alongside` writes to the database is committed with the merge. */
export async function mergeInto(
  recorder: Recorder,
  wanted: Change[],
  { turn, key, signal, alongside }: { turn: Turn; key: RequestKey; signal: AbortSignal; alongside?: () => void },
): Promise<{ merged: string[]; conflicts: Problem[] }> {
  const { root } = recorder.setting.tree;
  const plan = await planChanges(root, wanted, recorder.store, 'stop');
  const conflicts = [...plan.conflicts, ...plan.lacking, ...plan.impossible];
  if (conflicts.length) return { merged: [], conflicts };
  await recorder.apply(turn, plan, signal, () => {
    recorder.ledger.record(key, 'agent', plan.changes);
    alongside?.();
  });
  return { merged: plan.changes.filter(isFileChange).map(({ path }) => path), conflicts };
}
