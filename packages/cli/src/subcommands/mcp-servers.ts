import { type AgentOptions, findPlugins, wireGuards } from '@tongs/agent';
import { McpServer } from '@tongs/core/mcp';
import { describeTarget, findServers, projectServers, type ServerEntry } from '@tongs/core/mcp-config';
import type { Workspace } from '@tongs/foundation/settings';

export async function entries(workspace: Workspace, options: AgentOptions): Promise<ServerEntry[]> {
  return findServers({ workspace, plugins: await findPlugins(workspace, options), mcpConfigs: options.mcpConfigs });
}

export async function withServers<Value>(
  chosen: ServerEntry[],
  workspace: Workspace,
  work: (servers: McpServer[]) => Promise<Value>,
): Promise<Value> {
  const { childEnv, secrets } = await wireGuards({ workspace, options: {} });
  const parts = { home: workspace.home, childEnv, mask: (text: string) => secrets.mask(text) };
  const servers = chosen.map((entry) => new McpServer(entry, parts));
  const close = () => Promise.all(servers.map((server) => server.close()));
  process.once('SIGINT', () => void close().then(() => process.exit(130)));
  return work(servers).finally(close);
}

/** Connects to each server. Those of an untrusted project are listed and not started. */
export async function reportServers(workspace: Workspace, options: AgentOptions) {
  const untrusted = workspace.trusted ? [] : projectServers(workspace);
  return withServers(await entries(workspace, options), workspace, async (servers) => {
    for (const server of servers) server.connect();
    await Promise.all(servers.map((server) => server.settled()));
    return [
      ...servers.map(({ entry: { name, source, target }, status, problem, catalog }) => {
        const tools = problem ? [] : (catalog?.tools.map((tool) => tool.name) ?? []);
        return { name, status: status as string, source, target, tools, problem };
      }),
      ...untrusted.map(({ name, source, data }) => {
        const problem = `"${name}" starts only once you trust the project: run tongs here, or pass --trust.`;
        return { name, status: 'untrusted', source, target: describeTarget(data), tools: [], problem };
      }),
    ];
  });
}
