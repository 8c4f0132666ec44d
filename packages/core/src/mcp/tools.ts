import { defineTool, type RenderText, type Tool } from '@tongs/foundation';
import { shortened } from '@tongs/foundation/text';
import * as z from 'zod';
import type { ServerTool } from './catalog.ts';
import { partOf, resultOf } from './content.ts';
import { byOwnName } from './names.ts';
import { resourceTool } from './resources.ts';
import { portableSchema } from './schema.ts';
import type { McpServer } from './server.ts';

/** For the definitions of all servers together: about 1,000 tokens in every request. */
const LISTED_BYTES = 4000;
const MAX_DESCRIPTION = 4000;

const anyArguments = z.record(z.string(), z.unknown());

/**
 * A server's tools are listed together or not at all. A deferred tool's schema reaches the model as text,
 * which no provider checks, so it keeps the server's own; a tool that has no portable schema goes that way too.
 */
export function arrangeTools(servers: Map<string, McpServer>, text: RenderText): { listed: Tool[]; deferred: Tool[] } {
  const listed: Tool[] = [];
  const deferred: Tool[] = [];
  let room = LISTED_BYTES;
  for (const [prefix, server] of servers) {
    const named = byOwnName(prefix, server.catalog?.tools ?? []);
    const tools = [...named].map(([name, tool]) => bridgeTool(name, tool, server));
    const { portable, bytes } = portableWithin(tools, room);
    room -= bytes;
    listed.push(...portable.values());
    deferred.push(...tools.filter(({ name }) => !portable.has(name)));
    const reader = `${prefix}read_resource`;
    if (server.catalog?.resources && !named.has(reader)) deferred.push(resourceTool(reader, server, text));
  }
  return { listed, deferred };
}

function portableWithin(tools: Tool[], room: number): { portable: Map<string, Tool>; bytes: number } {
  const portable = new Map<string, Tool>();
  let bytes = 0;
  for (const tool of tools) {
    const inputSchema = portableSchema(tool.inputSchema ?? {});
    if (!inputSchema) continue;
    bytes += Buffer.byteLength(JSON.stringify({ name: tool.name, description: tool.description, inputSchema }));
    if (bytes > room) return { portable: new Map(), bytes: 0 };
    portable.set(tool.name, { ...tool, inputSchema });
  }
  return { portable, bytes };
}

function bridgeTool(name: string, tool: ServerTool, server: McpServer): Tool {
  return defineTool({
    name,
    description: shortened(tool.description || tool.name, MAX_DESCRIPTION),
    input: anyArguments,
    inputSchema: tool.inputSchema,
    prepare: (input) => ({
      title: `${server.entry.name}: ${tool.name}`,
      access: [{ kind: 'external' }],
      preview: async () => ({ kind: 'text', text: JSON.stringify(input, null, 2) }),
      async run({ signal, onOutput }) {
        const { content, structuredContent, isError } = await server.request(
          (client, options) =>
            client.callTool(
              { name: tool.name, arguments: input },
              {
                ...options,
                // Given the tool's `outputSchema`, the client would throw away the answer of a call that has run.
                toolDefinition: { name: tool.name, inputSchema: { ...tool.inputSchema, type: 'object' } },
                onprogress: ({ message, progress, total }) =>
                  onOutput(`${message ?? [progress, total].filter((n) => n !== undefined).join(' of ')}\n`),
              },
            ),
          signal,
        );
        const result = resultOf(await Promise.all(content.map(partOf)));
        return { ...result, text: result.text || (JSON.stringify(structuredContent) ?? ''), isError };
      },
    }),
  });
}
