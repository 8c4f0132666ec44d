import { type Ledger, requestKeyOf } from '@tongs/core/checkpoints';
import type { AgentHook, AgentScope, RenderText } from '@tongs/foundation';

const MAX_PATHS_IN_NOTE = 30;

/** Marks where each request starts, and tells the model what has been undone since the last. */
export function requestHook(ledger: Ledger, text: RenderText): AgentHook {
  let marked: number | undefined;
  const tell = (scope: AgentScope): undefined => {
    if (scope.parent || scope.conversation.head === undefined) return;
    for (const { redone, paths } of ledger.takeUntold(scope.sessionId)) {
      const more = Math.max(0, paths.length - MAX_PATHS_IN_NOTE);
      scope.note(text('reminders/undone', { redone, paths: paths.slice(0, MAX_PATHS_IN_NOTE).join(', '), more }));
    }
  };
  return {
    name: 'undo',
    beforeAgent: (_, { scope }) => tell(scope),
    beforeTurn(_, { scope }) {
      if (scope.requestId !== marked && scope.requestId !== undefined) ledger.markRequest(requestKeyOf(scope));
      marked = scope.requestId;
      // The person can revert a file while the agent works.
      return tell(scope);
    },
  };
}
