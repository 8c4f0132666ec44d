import type { AgentOptions } from '@tongs/agent';
import type { McpServer } from '@tongs/core/mcp';
import { changeServers, type ServerScope, serverFromWords } from '@tongs/core/mcp-config';
import { UserError } from '@tongs/foundation';
import type { Workspace } from '@tongs/foundation/settings';
import { type Command, Option } from 'commander';
import { repeated } from '../arguments/flags.ts';
import { print } from '../terminal/print.ts';
import { asListing, printListing, withExamples } from './listing.ts';
import { entries, reportServers, withServers } from './mcp-servers.ts';
import { inWorkspace } from './workspace.ts';

interface AddFlags {
  scope: ServerScope;
  transport?: string;
  env?: string[];
  header?: string[];
}

const scopeOption = (): Option =>
  new Option('-s, --scope <scope>', "your settings, or the project's .mcp.json").choices(['user', 'project']);

export function define(command: Command): void {
  const listing = command.command('list', { isDefault: true }).description('connect to each server and report');
  asListing(listing, ['tongs mcp list --json']).action(() =>
    inWorkspace(listing, (workspace, options) => list(listing, workspace, options)),
  );

  const adding = command
    .command('add')
    .description('add a server')
    .argument('<name>')
    .argument('<command-or-url...>', 'put -- before a command that has flags')
    .addOption(scopeOption().default('user'))
    .addOption(new Option('-t, --transport <kind>', 'default: by what is given').choices(['stdio', 'http', 'sse']))
    .option('-e, --env <NAME=value>', "a variable for the server's command; repeatable", repeated)
    .option('-H, --header <Name: value>', 'a header for each request; repeatable', repeated);
  const examples = [
    'tongs mcp add everything -- npx -y @modelcontextprotocol/server-everything',
    'tongs mcp add docs https://example.com/mcp --scope project',
  ];
  withExamples(adding, examples).action((name: string, words: string[], flags: AddFlags) =>
    inWorkspace(command, async (workspace) => {
      const server = serverFromWords(words, flags);
      const path = await changeServers(workspace, flags.scope, (servers) => {
        if (!/^\w[\w.-]*$/.test(name)) throw new UserError('A name holds letters, digits, "_", "-" and ".".');
        if (Object.hasOwn(servers, name)) throw new UserError(`"${name}" exists. First: tongs mcp remove ${name}`);
        return { ...servers, [name]: server };
      });
      print(`Added "${name}" to ${path}.`);
    }),
  );

  withExamples(command.command('remove <name>'), ['tongs mcp remove docs --scope project'])
    .description('remove a server')
    .addOption(scopeOption())
    .action((name: string, flags: { scope?: ServerScope }) =>
      inWorkspace(command, async (workspace) => {
        const isUsers = workspace.layers.some((layer) => layer.owner === 'user' && layer.settings.mcpServers?.[name]);
        const path = await changeServers(workspace, flags.scope ?? (isUsers ? 'user' : 'project'), (servers) => {
          if (!Object.hasOwn(servers, name)) throw unknown(name);
          const { [name]: _, ...others } = servers;
          return others;
        });
        print(`Removed "${name}" from ${path}.`);
      }),
    );

  const onServer = (work: (server: McpServer) => Promise<void>) => (name: string) =>
    inWorkspace(command, async (workspace, options) => {
      const entry = (await entries(workspace, options)).find((known) => known.name === name);
      if (!entry) throw unknown(name);
      await withServers([entry], workspace, ([server]) => work(server as McpServer));
    });
  withExamples(command.command('login <name>'), ['tongs mcp login docs'])
    .description('sign in to a remote server in the browser')
    .action(onServer(login));
  withExamples(command.command('logout <name>'), ['tongs mcp logout docs'])
    .description("forget a remote server's tokens")
    .action(onServer(logout));
  withExamples(command, [...examples, 'tongs mcp login docs', 'tongs mcp list']);
}

const unknown = (name: string): UserError =>
  new UserError(`There is no MCP server "${name}" here. \`tongs mcp list\` shows each one and its file.`);

async function list(command: Command, workspace: Workspace, options: AgentOptions): Promise<void> {
  const rows = await reportServers(workspace, options);
  printListing(
    command,
    rows,
    {
      NAME: (row) => row.name,
      STATUS: (row) => row.status,
      TOOLS: (row) => String(row.tools.length),
      SERVER: (row) => row.target,
      FROM: (row) => row.source,
    },
    'No MCP servers. Add one with `tongs mcp add`.',
  );
  for (const { problem } of rows) if (problem) workspace.warn(problem);
}

async function login(server: McpServer): Promise<void> {
  await server.signIn((url) => print(`Sign in at ${url}`), new AbortController().signal);
  if (server.problem) throw new UserError(server.problem);
  print(`Signed in to "${server.entry.name}".`);
}

async function logout(server: McpServer): Promise<void> {
  server.signOut();
  print(`Signed out of "${server.entry.name}".`);
}
