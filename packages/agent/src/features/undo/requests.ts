import { type Ledger, requestKeyOf } from '@tongs/core/checkpoints';
import type { AgentHook, RenderText } from '@tongs/foundation';

const MAX_PATHS_IN_NOTE = 30;

/** Marks where each request starts, and tells the model what has been undone since the last. */
export function requestHook(ledger: Ledger, text: RenderText): AgentHook {
  let marked: number | undefined;
  return {
    name: 'undo',
    beforeAgent(_, { scope }) {
      if (scope.parent || scope.conversation.head === undefined) return undefined;
      for (const { redone, paths } of ledger.takeUntold(scope.sessionId)) {
        const more = Math.max(0, paths.length - MAX_PATHS_IN_NOTE);
        scope.note(text('reminders/undone', { redone, paths: paths.slice(0, MAX_PATHS_IN_NOTE).join(', '), more }));
      }
      return undefined;
    },
    beforeTurn(_, { scope }) {
      if (scope.requestId !== marked && scope.requestId !== undefined) ledger.markRequest(requestKeyOf(scope));
      marked = scope.requestId;
      return undefined;
    },
  };
}
