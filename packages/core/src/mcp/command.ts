import { type HookContext, type SlashResult, UserError } from '@tongs/foundation';
import { counted } from '@tongs/foundation/text';
import type { McpServer } from './server.ts';

const USAGE = 'Usage: /mcp [NAME | reconnect NAME | login NAME | logout NAME]';

function summary({ entry, status, catalog, problem }: McpServer): string {
  const counts = Object.entries({ tool: catalog?.tools, prompt: catalog?.prompts, resource: catalog?.resources })
    .map(([kind, items]) => (items?.length ? `, ${counted(items.length, kind)}` : ''))
    .join('');
  return `**${entry.name}**: ${status}${problem ? `. ${problem}` : counts}`;
}

function details(server: McpServer): string {
  const tools = (server.catalog?.tools ?? []).map(
    ({ name, description }) => `- \`${name}\` ${description?.trim().split('\n')[0] ?? ''}`,
  );
  return [summary(server), `\`${server.entry.target}\`, from ${server.entry.source}`, tools.join('\n')].join('\n\n');
}

/** `/mcp`. */
export async function manageServers(servers: McpServer[], args: string, context: HookContext): Promise<SlashResult> {
  const { scope, signal } = context;
  if (!args) return { output: `${servers.map((server) => `- ${summary(server)}`).join('\n')}\n\n${USAGE}` };
  const [, action, name = args] = args.match(/^(reconnect|login|logout)\s+(.+)$/) ?? [];
  const server = servers.find(({ entry }) => entry.name === name);
  if (!server) {
    const names = servers.map(({ entry }) => entry.name).join(', ');
    throw new UserError(`There is no MCP server "${name}". The servers are: ${names}. ${USAGE}`);
  }
  if (action === 'login') {
    await server.signIn((url) => scope.emit({ type: 'notice', level: 'info', text: `Sign in at ${url}` }), signal);
  } else if (action) {
    if (action === 'logout') server.signOut();
    server.connect();
  }
  await server.settled(signal);
  return { output: action ? summary(server) : details(server) };
}
