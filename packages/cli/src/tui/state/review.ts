// What opens the review screen, and what reaches it. The screen keeps its own state.
import { type ChangeScope, type Changes, parseScope } from '@tongs/foundation';
import { counted } from '@tongs/foundation/text';
import type { ReviewScreen } from '../review/screen.ts';
import { changesFiles, type ToolBlock } from '../transcript/block.ts';
import type { Effect, State, Step } from './state.ts';

export const AFTER_PLAN: State['invitation'] = { of: { scope: 'request' }, words: 'review what the plan changed' };

export const toReview = (use: (screen: ReviewScreen) => void): Effect => ({ type: 'review', use });

export function openReview(state: State, of?: ChangeScope, paths?: string[]): Step {
  const wanted = of ?? state.invitation?.of ?? { scope: 'request' };
  return [{ ...state, reviewing: true }, toReview((screen) => screen.open(wanted, { paths }))];
}

/** Nothing if the line is no `/diff`, or has a flag that only the agent could know. */
export function diffCommand(state: State, line: string): Step | undefined {
  const [isDiff, args = ''] = /^\/diff(?:\s+(.*))?$/is.exec(line) ?? [];
  const { of, words } = parseScope(args);
  if (!isDiff || words.some((word) => word.startsWith('--'))) return undefined;
  return openReview(
    state,
    of,
    words.map((word) => word.replace(/^@/, '')),
  );
}

/** Findings never open the screen themselves, since it would take keys that were meant for the draft. */
export function onChanges(state: State, changes: Changes): Step {
  const count = changes.findings?.length;
  const invitation = count
    ? { of: changes.of, words: `see ${counted(count, 'finding')} in the diff` }
    : state.invitation;
  return [{ ...state, invitation }, toReview((screen) => screen.show(changes))];
}

export function afterCall({ reviewing }: State, block: ToolBlock): Effect[] {
  return reviewing && changesFiles(block) ? [toReview((screen) => screen.filesChanged())] : [];
}
