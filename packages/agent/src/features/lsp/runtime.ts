import { type Launch, loadLsp, type serverFinder } from '@tongs/core/lsp';
import { type AgentScope, MAIN_AGENT } from '@tongs/foundation';
import { chosenExecutor } from '../../host/choices.ts';
import type { Host } from '../../host/host.ts';

export type LspRuntime = Awaited<ReturnType<typeof startLspRuntime>>;

/** The part of the feature that loads with the first file that has a server. */
export async function startLspRuntime(host: Host, serverFor: ReturnType<typeof serverFinder>) {
  const { workspace, options, childEnv: env, permissions, main, events, lifetime, text } = host;
  const { ErrorWatcher, lspTool } = await loadLsp();
  let anyUnconfined = false;

  /** A server runs code of the project, so it must be no way out for a command that was confined when it wrote that code. */
  async function confine(launch: Launch, where: Pick<AgentScope, 'tree' | 'cwd'>): Promise<Launch> {
    const chosen = chosenExecutor(workspace, options);
    const wanted = chosen ? chosen !== 'local' : main.mode === 'auto';
    if (wanted && (await (await host.sandbox.load()).works())) {
      return (await host.sandbox.load()).readOnly(launch, where);
    }
    anyUnconfined ||= !wanted;
    return launch;
  }

  /** The worktrees of sub-agents, whose servers end with them. */
  const worktrees = new Map<string, string>();
  const mayRead = permissions.mayRead.bind(permissions);
  const ports = { workspace, env, main, lifetime, text, serverFor, confine, mayRead };
  const watcher = new ErrorWatcher(ports);
  events.subscribe((event) => {
    const root = event.type === 'run_end' && worktrees.get(event.agent);
    if (root && worktrees.delete(event.agent)) void watcher.pool.close(root);
    if (event.type === 'status' && event.agent === MAIN_AGENT && event.status.mode === 'auto' && anyUnconfined) {
      anyUnconfined = false;
      void watcher.pool.close();
    }
  });

  return {
    watcher,
    tool: lspTool({ ...ports, pool: watcher.pool, userHome: workspace.userHome }),
    onTurn(scope: AgentScope): void {
      if (scope.tree.id !== workspace.tree.id) worktrees.set(scope.id, scope.cwd);
      const report = watcher.takeReport(scope);
      if (report) scope.note(report);
    },
    close: () => watcher.pool.close(),
  };
}
