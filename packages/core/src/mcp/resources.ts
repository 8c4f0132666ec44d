import {
  type AgentHook,
  type Choice,
  type ContentPart,
  defineTool,
  messageOf,
  type RenderText,
  type Tool,
  textPart,
} from '@tongs/foundation';
import { shortened } from '@tongs/foundation/text';
import * as z from 'zod';
import { resourcePart, resultOf } from './content.ts';
import type { McpServer } from './server.ts';

const MAX_COMPLETIONS = 20;
const MAX_ATTACHED_CHARACTERS = 40_000;

async function read(server: McpServer, uri: string, signal: AbortSignal): Promise<ContentPart[]> {
  const { contents } = await server.request((client, options) => client.readResource({ uri }, options), signal);
  return Promise.all(contents.map(resourcePart));
}

/** Lets the model follow the resource links that tools return. */
export function resourceTool(name: string, server: McpServer, text: RenderText): Tool {
  return defineTool({
    name,
    description: text('tools/mcp_read_resource', { server: server.entry.name }),
    input: z.object({ uri: z.string().optional() }),
    prepare: ({ uri }) => ({
      title: `${server.entry.name}: ${uri ? `read ${uri}` : 'list resources'}`,
      access: [{ kind: 'external' }],
      run: async ({ signal }) =>
        uri
          ? resultOf(await read(server, uri, signal))
          : { text: (server.catalog?.resources ?? []).map((resource) => JSON.stringify(resource)).join('\n') },
    }),
  });
}

export function completeResource(servers: McpServer[], query: string): Choice[] {
  return servers
    .flatMap(({ entry, catalog }) =>
      (catalog?.resources ?? []).map(({ uri, name }) => {
        const value = `${entry.name}:${uri}`;
        return { value, label: value, detail: name };
      }),
    )
    .filter(({ value, detail }) => `${value} ${detail}`.toLowerCase().includes(query.toLowerCase()))
    .slice(0, MAX_COMPLETIONS);
}

/** Attaches each `@SERVER:URI` in the person's message. */
export function resourceMentions(servers: McpServer[], text: RenderText): AgentHook {
  return {
    name: 'mcp-resources',
    async beforeAgent(input, { scope, signal }) {
      // A sub-agent's prompt is the model's words, and the model has to ask.
      if (scope.parent || input.verbatim) return undefined;
      const mentions = [...input.text.matchAll(/(?<=^|[\s(])@([^\s:]+):([a-z][\w+.-]*:\S*[^\s.,;:!?)])/gi)];
      const attached = await Promise.all(
        [...new Map(mentions.map((match) => [match[0], match])).values()].map(async ([mention, name, uri = '']) => {
          const server = servers.find(({ entry }) => entry.name === name);
          if (!server) return [];
          try {
            const { text: whole, images = [] } = resultOf(await read(server, uri, signal));
            const content = shortened(whole, MAX_ATTACHED_CHARACTERS);
            return [textPart(text('reminders/mcp-resource', { mention, content })), ...images];
          } catch (error) {
            signal.throwIfAborted();
            scope.emit({ type: 'notice', level: 'warning', text: `${mention} is not attached. ${messageOf(error)}` });
            return [];
          }
        }),
      );
      if (!attached.flat().length) return undefined;
      return { action: 'modify', value: { ...input, attachments: [...input.attachments, ...attached.flat()] } };
    },
  };
}
