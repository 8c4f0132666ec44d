import type { AgentHook, AgentScope, HookContext } from '@tongs/foundation';

/**
 * What can change during a conversation reaches the model as a message, which keeps the prefix stable.
 * `announce` keeps what it has told in the state `key`, which a compaction forgets along with the messages.
 */
export function announcer(name: string, key: string, announce: (scope: AgentScope) => void): AgentHook {
  const update = (_: unknown, { scope }: HookContext): undefined => void announce(scope);
  return {
    name,
    beforeAgent: update,
    beforeTurn: update,
    afterCompact(summary, context) {
      context.scope.conversation.setState(key, null);
      return update(summary, context);
    },
  };
}
