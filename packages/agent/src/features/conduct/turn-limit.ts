import type { AgentHook } from '@tongs/foundation';

/** `--max-turns` limits the main agent, and a definition's `maxTurns` the agent that it defines. */
export function turnLimit(mainLimit: number | undefined): AgentHook {
  return {
    name: 'turn limit',
    beforeTurn({ turn }, { scope }) {
      const limit = (scope.parent ? undefined : mainLimit) ?? scope.definition.maxTurns;
      if (limit === undefined || turn <= limit) return undefined;
      return { action: 'stop', outcome: 'max_turns', reason: `Reached the limit of ${limit} turns (--max-turns).` };
    },
  };
}
