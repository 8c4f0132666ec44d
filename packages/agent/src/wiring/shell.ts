import { bashTool, deferredTaskTools } from '@tongs/core/bash';
import type { Feature } from './host.ts';
import type { ShellRuntime } from './shell-runtime.ts';

export const shell: Feature = (host) => {
  let loaded: Promise<ShellRuntime> | undefined;
  const runtime = (): Promise<ShellRuntime> => {
    loaded ??= import('./shell-runtime.ts').then(({ startShellRuntime }) => startShellRuntime(host));
    return loaded;
  };
  const tasks = async () => (await runtime()).tasks;
  const tools = [bashTool(host.text, tasks)];
  const deferredTools = deferredTaskTools(host.text, tasks);

  return {
    tools: () => tools,
    deferredTools: () => deferredTools,
    slashCommands: () => [
      {
        name: 'tasks',
        description: 'List, watch and stop background tasks',
        argumentHint: '[ID | stop ID | stop all]',
        immediate: true,
        run: async (args, context) => (await runtime()).tasksCommand(args, context),
      },
    ],
    close: async () => (await loaded)?.close(),
  };
};
