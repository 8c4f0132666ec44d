import type { AgentHook, AgentScope } from '@tongs/foundation';

/** `--max-turns` limits the main agent, and a definition's `maxTurns` the agent that it defines. */
export const turnLimitOf = (scope: AgentScope, mainLimit: number | undefined): number | undefined =>
  (scope.parent ? undefined : mainLimit) ?? scope.definition.maxTurns;

export function turnLimit(mainLimit: number | undefined): AgentHook {
  return {
    name: 'turn limit',
    beforeTurn({ turn }, { scope }) {
      const limit = turnLimitOf(scope, mainLimit);
      if (limit === undefined || turn <= limit) return undefined;
      return { action: 'stop', outcome: 'max_turns', reason: `Reached the limit of ${limit} turns (--max-turns).` };
    },
  };
}
