import {
  type AgentHook,
  type AgentScope,
  type Choice,
  type DeferredTool,
  type EventBody,
  type Extension,
  type HookContext,
  type RenderText,
  type SlashCommand,
  type SlashResult,
  type Tool,
  ToolError,
  UserError,
} from '@tongs/foundation';
import { waitAtMost } from '@tongs/foundation/waiting';
import type { ServerEntry } from '../mcp-config/index.ts';
import { announcements } from './announce.ts';
import { manageServers } from './command.ts';
import { serverPrefixes } from './names.ts';
import { promptCommands } from './prompts.ts';
import { completeResource, resourceMentions } from './resources.ts';
import { McpServer, type ServerParts } from './server.ts';
import { arrangeTools } from './tools.ts';

/** Lets the first request, or the first frame, go out before the client is loaded. */
const HEAD_START_MS = 60;
/** How long a search by keyword waits for servers that have never been seen. */
const SEARCH_WAIT_MS = 5000;

export interface BridgeParts extends Omit<ServerParts, 'onChange'> {
  text: RenderText;
  emit(event: EventBody): void;
  /** The names of all tools that an agent may call. */
  usableTools(scope: AgentScope): string[];
}

/**
 * The configured servers as an extension. They connect in the background from the moment that it is made.
 * The extension's members are fields, so that it can be spread.
 */
export class McpBridge implements Extension {
  readonly hooks: AgentHook[];
  readonly #parts: BridgeParts;
  readonly #servers: McpServer[];
  readonly #byPrefix: Map<string, McpServer>;
  #arranged: ReturnType<typeof arrangeTools> | undefined;

  constructor(entries: ServerEntry[], parts: BridgeParts) {
    this.#parts = parts;
    this.#servers = entries.map((entry) => new McpServer(entry, { ...parts, onChange: (one) => this.#changed(one) }));
    const prefixes = serverPrefixes(entries.map(({ name }) => name));
    this.#byPrefix = new Map(this.#servers.map((server) => [prefixes.get(server.entry.name) as string, server]));
    this.hooks = [
      resourceMentions(this.#servers, parts.text),
      announcements(this.#byPrefix, parts.usableTools, parts.text),
    ];
    for (const server of this.#servers) server.connect(isRelayed(server) ? 0 : HEAD_START_MS);
  }

  /** A server inside the caller answers at once, so its tools can be in the first request. */
  async awaitRelayed(signal: AbortSignal): Promise<void> {
    await Promise.all(this.#servers.filter(isRelayed).map((server) => server.settled(signal)));
  }

  tools = (): Tool[] => this.#arrange().listed;

  deferredTools = (): DeferredTool[] =>
    this.#arrange().deferred.map((tool) => ({ name: tool.name, load: async () => tool }));

  expectedTools = (): string[] =>
    [...this.#byPrefix].flatMap(([prefix, server]) => (isUnknown(server) ? `${prefix}*` : []));

  awaitTools = async (name: string | undefined, signal: AbortSignal): Promise<void> => {
    if (name === undefined) {
      const arrivals = Promise.all(this.#servers.filter(isUnknown).map((server) => server.settled(signal)));
      return waitAtMost(SEARCH_WAIT_MS, arrivals);
    }
    const problem = await this.#awaitOwner(name, signal);
    if (problem) throw new ToolError(problem);
  };

  awaitSlashCommand = async (name: string, signal: AbortSignal): Promise<void> => {
    if (this.slashCommands().some((command) => command.name === name)) return;
    const problem = await this.#awaitOwner(name, signal);
    if (problem) throw new UserError(problem);
  };

  slashCommands = (): SlashCommand[] => [...this.#byPrefix].flatMap(([prefix, one]) => promptCommands(prefix, one));

  completions = async (query: string): Promise<Choice[]> => completeResource(this.#servers, query);

  close = async (): Promise<void> => void (await Promise.all(this.#servers.map((server) => server.close())));

  manage(args: string, context: HookContext): Promise<SlashResult> {
    return manageServers(this.#servers, args, context);
  }

  /** Resolves to the server's problem, if it has one. */
  async #awaitOwner(name: string, signal: AbortSignal): Promise<string | undefined> {
    const [, server] = [...this.#byPrefix].find(([prefix]) => name.startsWith(prefix)) ?? [];
    await server?.settled(signal);
    return server?.problem;
  }

  #arrange(): ReturnType<typeof arrangeTools> {
    this.#arranged ??= arrangeTools(this.#byPrefix, this.#parts.text);
    return this.#arranged;
  }

  #changed({ problem }: McpServer): void {
    const { emit } = this.#parts;
    this.#arranged = undefined;
    const mcpServers = this.#servers.map(({ entry, status }) => ({ name: entry.name, status }));
    emit({ type: 'status', status: { mcpServers } });
    if (problem) emit({ type: 'notice', level: 'warning', text: problem });
  }
}

const isRelayed = ({ entry }: McpServer): boolean => 'exchange' in entry.config;
const isUnknown = (server: McpServer): boolean => server.status === 'pending' && !server.catalog;
