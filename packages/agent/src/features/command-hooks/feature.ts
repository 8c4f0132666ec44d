import type { AgentHook, FileHooks, HookContext } from '@tongs/foundation';
import type { Feature } from '../../host/host.ts';
import type { HookRuntime } from './runtime.ts';

/** Nothing loads until there is a hook: in the settings, or in a skill or an agent that comes into use. */
export const commandHooks: Feature = async (host) => {
  const { workspace, plugins, options, main } = host;
  let runtime: Promise<HookRuntime> | undefined;
  let added: Promise<unknown> | undefined;
  const files = new Set<string>();
  const start = (): Promise<HookRuntime> =>
    (runtime ??= import('./runtime.ts').then(async ({ startHooks }) => {
      const started = await startHooks(host);
      hooks.push(started.hook);
      return started;
    }));
  const add = (file: FileHooks): void => {
    const key = `${file.path} ${file.agent}`;
    if (files.has(key)) return;
    files.add(key);
    added = Promise.all([added, start().then((started) => started.add(file))]);
  };
  const catchUp = (_: unknown, { scope: { definition } }: HookContext): Promise<undefined> | undefined => {
    const { source: path, hooks, pluginRoot, id: agent } = definition;
    if (hooks) add({ path, hooks, pluginRoot, agent });
    return added?.then(() => undefined);
  };
  const hooks: AgentHook[] = [
    { name: 'command hooks', beforeAgent: catchUp, beforeTurn: catchUp, beforeTool: catchUp },
  ];

  host.fileHooks.subscribe(add);
  const configured = Object.keys(workspace.settings.hooks ?? {}).length || options.hookCallbacks?.length;
  if (configured || plugins.some((plugin) => plugin.hooks.length)) await start();
  await catchUp(undefined, { scope: main, signal: host.lifetime });
  return {
    hooks,
    beforeWorktreeRemoval: async (root) => (await runtime)?.beforeWorktreeRemoval(root),
    close: async () => (await runtime)?.close(),
  };
};
