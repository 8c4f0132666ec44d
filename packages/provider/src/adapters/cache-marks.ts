import type { Turn } from '../history/repair.ts';

export const CACHE = { type: 'ephemeral' } as const;
/** Claude's cache is searched only this many blocks back from a mark. */
const LOOKBACK_BLOCKS = 20;

export type MarkedTurn = Turn & { marked?: true };

/** After a reply with many calls, the end of the request before it needs a mark of its own to be found. */
export function withCacheMark(turns: Turn[]): MarkedTurn[] {
  const reply = turns.findLastIndex((turn) => turn.role === 'assistant');
  const before = turns[reply - 1];
  if (!before) return turns;
  const added = turns
    .slice(reply)
    .flatMap((turn): unknown[] => (turn.role === 'results' ? turn.results : turn.content));
  const marked: MarkedTurn = { ...before, marked: true };
  return added.length < LOOKBACK_BLOCKS ? turns : turns.with(reply - 1, marked);
}

export const withLastMarked = (turns: MarkedTurn[]): MarkedTurn[] =>
  turns.with(-1, { ...(turns.at(-1) as Turn), marked: true });
