import { bashTool, deferredTaskTools } from '@tongs/core/bash';
import type { AgentHook } from '@tongs/foundation';
import { chosenExecutor } from '../../host/choices.ts';
import type { Feature } from '../../host/host.ts';
import type { ShellRuntime } from './runtime.ts';

export const shell: Feature = async (host) => {
  let loaded: Promise<ShellRuntime> | undefined;
  const hooks: AgentHook[] = [
    {
      name: 'shell',
      async onOpen() {
        // A new conversation gets a new container and loopback, unless tasks still use the old ones.
        const used = await loaded;
        if (used?.tasks.idle) await Promise.all([used.executors.close(), host.sandbox.loaded?.renew()]);
      },
      beforeTurn: async () => void (await host.sandbox.loaded?.guard.sweep()),
      afterTool: async ({ written }) => void (written.length && host.sandbox.loaded?.guard.accept(written)),
    },
  ];
  const runtime = (): Promise<ShellRuntime> => {
    loaded ??= import('./runtime.ts').then(({ startShellRuntime }) => {
      const started = startShellRuntime(host);
      hooks.push(started.endings);
      return started;
    });
    return loaded;
  };
  const tasks = async () => (await runtime()).tasks;
  const tools = [bashTool(host.text, tasks)];
  const deferredTools = deferredTaskTools(host.text, tasks);
  // A missing engine or image is the person's to fix, before any request is paid for.
  if (chosenExecutor(host.workspace, host.options) === 'container') {
    await (await runtime()).executors.checkContainer();
  }

  return {
    hooks,
    tools: () => tools,
    deferredTools: () => deferredTools,
    slashCommands: () => [
      {
        name: 'tasks',
        description: 'List, watch and stop background tasks',
        argumentHint: '[ID | hide | stop ID | stop all]',
        immediate: true,
        run: async (args, context) => (await runtime()).tasksCommand(args, context),
      },
    ],
    close: async () => (await loaded)?.close(),
    afterClose: async () => (await loaded?.catch(() => undefined))?.afterClose(),
  };
};
