import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { McpBridge } from '@tongs/core/mcp';
import type { SlashCommand } from '@tongs/foundation';
import { learnVariables } from '@tongs/foundation/secrets';
import type { Feature, Host } from '../../host/host.ts';

const NO_SERVERS =
  'No MCP server is configured. Add one with `tongs mcp add`, or trust a project that has a `.mcp.json`.';

function mayHaveServers({ workspace, options, plugins }: Host): boolean {
  if (plugins.length || options.mcpConfigs?.length) return true;
  if (Object.keys({ ...workspace.settings.mcpServers, ...options.mcpServers }).length) return true;
  return workspace.trusted && workspace.configFolders.some((folder) => existsSync(join(folder, '.mcp.json')));
}

async function startBridge(host: Host): Promise<McpBridge | undefined> {
  const { workspace, options, plugins, main } = host;
  const { findServers } = await import('@tongs/core/mcp-config');
  const { mcpConfigs, mcpServers, strictMcpConfig } = options;
  const strict = strictMcpConfig || workspace.bare;
  const servers = findServers({ workspace, plugins: strictMcpConfig ? [] : plugins, mcpConfigs, mcpServers, strict });
  if (!servers.length) return undefined;
  for (const { config } of servers) {
    if ('exchange' in config) continue;
    const given = 'command' in config ? config.env : { ...config.headers, CLIENT_SECRET: config.oauth.clientSecret };
    learnVariables(host.secrets, given);
  }
  const { McpBridge } = await import('@tongs/core/mcp');
  return new McpBridge(servers, {
    home: workspace.home,
    childEnv: host.childEnv,
    text: host.text,
    ask: main.attended ? main.ask : undefined,
    emit: (event) => main.emit(event),
    mask: (text) => host.secrets.mask(text),
    usableTools: (scope) => host.tools.usable(scope),
  });
}

export const mcp: Feature = async (host) => {
  const bridge = mayHaveServers(host) ? await startBridge(host) : undefined;
  await bridge?.awaitRelayed(host.lifetime);
  const command: SlashCommand = {
    name: 'mcp',
    description: 'Show the MCP servers, reconnect to one, or sign in',
    argumentHint: '[NAME | reconnect NAME | login NAME | logout NAME]',
    immediate: true,
    run: (args, context) => bridge?.manage(args, context) ?? { output: NO_SERVERS },
  };
  return { ...bridge, slashCommands: () => [command, ...(bridge?.slashCommands() ?? [])] };
};
