import type { Feature } from '../../host/host.ts';

export const commandHooks: Feature = async (host) => {
  const { workspace, plugins, main } = host;
  if (!Object.keys(workspace.settings.hooks ?? {}).length && !plugins.some((plugin) => plugin.hooks.length)) return {};

  const { adaptHooks, collectHooks, HookDispatcher, notifyOf } = await import('@tongs/core/command-hooks');
  const hooks = new HookDispatcher(await collectHooks(workspace.layers, plugins, workspace.warn), {
    tree: workspace.tree,
    home: workspace.home,
    env: host.childEnv,
    mask: (text) => host.secrets.mask(text),
    permissions: host.permissions,
  });
  const unsubscribe = host.events.subscribe((event) => notifyOf(event, hooks, main));
  return {
    hooks: [adaptHooks(hooks)],
    async close() {
      unsubscribe();
      const reason = main.attended ? 'prompt_input_exit' : 'other';
      await hooks.fire('SessionEnd', { reason }, { scope: main, signal: new AbortController().signal }, reason);
      await hooks.close();
    },
  };
};
