import type { AgentHook } from '@tongs/foundation';
import type { Feature } from '../../host/host.ts';

export const plans: Feature = (host) => {
  // Empty unless a plan is running, so that other requests pay nothing.
  const hooks: AgentHook[] = [];
  const command = {
    name: 'plan',
    description: 'Plan a large task, approve it, and run its steps in parallel',
    argumentHint: '<request> | list | show ID | approve ID | resume ID',
  };
  return {
    hooks,
    slashCommands: () => [
      {
        ...command,
        run: async (args, { signal }) => ({
          result: await (await import('./wiring.ts')).runPlan(args, host, hooks, signal),
        }),
      },
    ],
  };
};
