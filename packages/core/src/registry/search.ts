import { type DeferredTool, defineTool, type RenderText, type Tool, type ToolCall } from '@tongs/foundation';
import * as z from 'zod';
import { definitionOf } from './input.ts';

const MAX_RESULTS = 5;
const MAX_LISTED_CHARACTERS = 400;

export const SEARCH_TOOL = 'tool_search';
export const CALL_TOOL = 'tool_call';

export function searchTool(description: string, deferred: (signal: AbortSignal) => Promise<DeferredTool[]>): Tool {
  return defineTool({
    name: SEARCH_TOOL,
    description,
    input: z.object({ query: z.string() }),
    prepare: ({ query }) => ({
      title: `Find tools for "${query}"`,
      access: [],
      async run({ signal }) {
        const tools = await Promise.all((await deferred(signal)).map((tool) => tool.load()));
        const found = rank(tools, query).slice(0, MAX_RESULTS);
        const text = found.length
          ? found.map((tool) => JSON.stringify(definitionOf(tool))).join('\n')
          : `No tool matches. Search for one of these by name: ${tools.map((tool) => tool.name).join(', ')}`;
        return { text, details: { kind: 'search', matches: found.length } };
      },
    }),
  });
}

function rank(tools: Tool[], query: string): Tool[] {
  const names = query.split(/[\s,]+/);
  const named = tools.filter((tool) => names.includes(tool.name));
  if (named.length) return named;
  const words = query.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const hits = (text: string): number => words.filter((word) => text.toLowerCase().includes(word)).length;
  return tools
    .map((tool) => ({ tool, score: 3 * hits(tool.name) + hits(tool.description) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ tool }) => tool);
}

/** Names the deferred tools within a budget. An MCP server's tools collapse into one pattern. */
export function describeSearch(text: RenderText, deferred: DeferredTool[]): string {
  const names = [...new Set(deferred.map(({ name }) => name.replace(/^(mcp__.+?__).*/, '$1*')))].sort();
  let room = MAX_LISTED_CHARACTERS;
  const listed = names.filter((name) => {
    room -= name.length + 2;
    return room >= 0;
  });
  return text('tools/tool_search', { names: listed.join(', '), more: listed.length < names.length });
}

const wrapped = z.object({ name: z.string(), input: z.record(z.string(), z.unknown()).default({}) });

export const CALL_SCHEMA = {
  type: 'object',
  properties: { name: { type: 'string' }, input: { type: 'object' } },
  required: ['name', 'input'],
};

/** The call that a `tool_call` stands for, so that rules and hooks see the real tool. */
export function unwrap(call: ToolCall): ToolCall {
  if (call.name !== CALL_TOOL || call.malformed) return call;
  const parsed = wrapped.safeParse(call.input);
  return { ...call, ...(parsed.data ?? { malformed: 'it needs a tool\'s "name" and an "input" object' }) };
}
