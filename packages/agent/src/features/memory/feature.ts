import type { AgentHook, SlashCommand } from '@tongs/foundation';
import type { Feature } from '../../host/host.ts';

/** What is remembered steers every later conversation, so no mode or rule spares the question. */
const alwaysAsk: AgentHook = {
  name: 'memory',
  beforeTool: (pending) =>
    pending.call.name === 'remember'
      ? {
          action: 'modify',
          value: { ...pending, permission: { decision: 'ask', reason: 'Later conversations will follow it.' } },
        }
      : undefined,
};

export const memory: Feature = (host) => {
  const load = async () => (await import('./runtime.ts')).wireMemory(host);
  const commands: SlashCommand[] = [
    {
      name: 'remember',
      description: "Add a line to the project's instructions, or to your own",
      argumentHint: 'TEXT',
      yields: true,
      run: async (words, context) => (await load()).remember(words, context),
    },
    {
      name: 'memory',
      description: 'Open an instruction file in your editor',
      yields: true,
      run: async (_, context) => (await load()).open(context),
    },
  ];
  const tool = { name: 'remember', load: async () => (await load()).tool };
  return { hooks: [alwaysAsk], deferredTools: () => [tool], slashCommands: () => commands };
};
