import type { AgentOptions } from '@tongs/agent';
import type { HookCallback, McpRelay } from '@tongs/foundation';
import type { Client } from './client.ts';
import type { Initialize } from './wire.ts';

/** Marks where Claude Code would split its prompt for caching. */
const BOUNDARY = '__SYSTEM_PROMPT_DYNAMIC_BOUNDARY__';

export type Listeners = Map<string, (message: unknown) => void>;

/** The flags' options, with those of the `initialize` request. Its in-process servers enter themselves in `listeners`. */
export function withInitialize(
  options: AgentOptions,
  given: Initialize,
  client: Client,
  listeners: Listeners,
): AgentOptions {
  const relayTo = (name: string): McpRelay => ({
    exchange: async (message) =>
      (await client.request({ subtype: 'mcp_message', server_name: name, message })).mcp_response,
    listen: (listener) => void listeners.set(name, listener),
  });
  const hookCallbacks = Object.entries(given.hooks ?? {}).flatMap(([event, matchers]) =>
    matchers.flatMap(({ matcher, timeout, hookCallbackIds }) =>
      hookCallbackIds.map(
        (id): HookCallback => ({
          event,
          matcher: matcher ?? undefined,
          timeout: timeout ?? undefined,
          call: (input, signal) =>
            client.request(
              { subtype: 'hook_callback', callback_id: id, input, tool_use_id: input.tool_use_id },
              signal,
            ),
        }),
      ),
    ),
  );
  const { sdkMcpServers = [], plugins = [], disallowedTools = [], additionalDirectories = [] } = given;
  return {
    ...options,
    hookCallbacks,
    mcpServers: { ...given.mcpServers, ...Object.fromEntries(sdkMcpServers.map((name) => [name, relayTo(name)])) },
    jsonSchema: given.jsonSchema ?? options.jsonSchema,
    systemPrompt: given.systemPrompt?.filter((part) => part !== BOUNDARY).join('\n\n') || options.systemPrompt,
    appendSystemPrompt: given.appendSystemPrompt ?? options.appendSystemPrompt,
    agents: given.agents ? { ...options.agents, ...given.agents } : options.agents,
    name: given.title ?? options.name,
    settings: given.settings ? JSON.stringify(given.settings) : options.settings,
    disallowedTools: [...(options.disallowedTools ?? []), ...disallowedTools],
    addDirs: [...(options.addDirs ?? []), ...additionalDirectories],
    pluginDirs: [...(options.pluginDirs ?? []), ...plugins.map(({ path }) => path)],
  };
}
