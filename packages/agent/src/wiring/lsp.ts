import { type ErrorWatcher, listServers, loadLsp, serverFinder } from '@tongs/core/lsp';
import type { AgentHook, Tool } from '@tongs/foundation';
import type { Feature } from './host.ts';

export const lsp: Feature = ({ workspace, childEnv: env, permissions, main, events, lifetime, text }) => {
  const where = { ...workspace, env };
  for (const { name, extensions, state, programs } of workspace.settings.languageServers ? listServers(where) : []) {
    const configured = workspace.settings.languageServers?.[name];
    if (state === 'disabled') continue;
    if (!extensions.length || !programs.length)
      workspace.warn(`languageServers.${name} is no built-in server, so it needs a command and extensions.`);
    else if (configured?.command && state === 'missing')
      workspace.warn(`languageServers.${name}: ${configured.command} was not found. Install it, or give its path.`);
  }

  const serverFor = serverFinder(where);
  const ports = { workspace, env, main, lifetime, text, serverFor, mayRead: permissions.mayRead.bind(permissions) };
  /** The worktrees of sub-agents, whose servers end with them. */
  const worktrees = new Map<string, string>();
  let watcher: ErrorWatcher | undefined;
  const start = async (): Promise<ErrorWatcher> => {
    const { ErrorWatcher } = await loadLsp();
    watcher ??= new ErrorWatcher(ports);
    return watcher;
  };
  const load = async (): Promise<Tool> =>
    (await loadLsp()).lspTool({ ...ports, pool: (await start()).pool, userHome: workspace.userHome });
  events.subscribe(({ type, agent }) => {
    const root = type === 'run_end' && worktrees.get(agent);
    if (root && worktrees.delete(agent)) void watcher?.pool.close(root);
  });

  const hook: AgentHook = {
    name: 'language servers',
    beforeAgent: (_, { scope }) => void watcher?.onOtherChange(scope),
    beforeTurn(_, { scope }) {
      if (scope.root !== workspace.root) worktrees.set(scope.id, scope.root);
      const report = watcher?.takeReport(scope);
      if (report) scope.note(report);
      return undefined;
    },
    async afterTool(finished, context) {
      const { call, result, read, written } = finished;
      const touched = result.isError ? [] : call.name === 'read' ? read : written;
      if (touched.some(serverFor)) await start();
      if (call.name === 'read') for (const path of touched) watcher?.onRead(path, context.scope);
      else if (touched.length) {
        const report = await watcher?.onEdit(finished, context);
        if (report)
          return {
            action: 'modify',
            value: { ...finished, result: { ...result, text: `${result.text}\n\n${report}` } },
          };
      } else if (!read.length) watcher?.onOtherChange(context.scope);
      return undefined;
    },
    async afterAgent(_, context) {
      const report = await watcher?.onFinish(context);
      return report ? { action: 'block', reason: report } : undefined;
    },
  };
  return { hooks: [hook], deferredTools: () => [{ name: 'lsp', load }], close: () => watcher?.pool.close() };
};
