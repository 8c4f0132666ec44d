import { listServers, serverFinder } from '@tongs/core/lsp';
import type { AgentHook } from '@tongs/foundation';
import type { Feature } from '../../host/host.ts';
import type { LspRuntime } from './runtime.ts';

export const lsp: Feature = (host) => {
  const { workspace } = host;
  if (workspace.bare) return {};
  const where = { ...workspace, env: host.childEnv };
  const configured = workspace.settings.languageServers;
  for (const { name, extensions, state, programs } of configured ? listServers(where) : []) {
    if (state === 'disabled') continue;
    if (!extensions.length || !programs.length)
      workspace.warn(`languageServers.${name} is no built-in server, so it needs a command and extensions.`);
    else if (configured?.[name]?.command && state === 'missing')
      workspace.warn(`languageServers.${name}: ${programs[0]} was not found. Install it, or give its path.`);
  }

  const serverFor = serverFinder(where);
  let starting: Promise<LspRuntime> | undefined;
  let runtime: LspRuntime | undefined;
  const start = async (): Promise<LspRuntime> => {
    starting ??= import('./runtime.ts').then(({ startLspRuntime }) => startLspRuntime(host, serverFor));
    runtime = await starting;
    return runtime;
  };

  const hook: AgentHook = {
    name: 'language servers',
    beforeAgent: (_, { scope }) => void runtime?.watcher.onOtherChange(scope),
    beforeTurn: (_, { scope }) => void runtime?.onTurn(scope),
    async afterTool(finished, context) {
      const { call, result, read, written } = finished;
      const touched = result.isError ? [] : call.name === 'read' ? read : written;
      const watcher = (touched.some(serverFor) ? await start() : runtime)?.watcher;
      if (!watcher) return undefined;
      if (call.name === 'read') for (const path of touched) watcher.onRead(path, context.scope);
      else if (!read.length && !touched.length) watcher.onOtherChange(context.scope);
      const report = written.length ? await watcher.onEdit(finished, context) : undefined;
      if (!report) return undefined;
      return { action: 'modify', value: { ...finished, result: { ...result, text: `${result.text}\n\n${report}` } } };
    },
    async afterAgent(_, context) {
      const report = await runtime?.watcher.onFinish(context);
      return report ? { action: 'block', reason: report } : undefined;
    },
  };
  return {
    hooks: [hook],
    deferredTools: () => [{ name: 'lsp', load: async () => (await start()).tool }],
    close: () => runtime?.close(),
  };
};
