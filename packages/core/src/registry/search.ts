import { defineTool, type RenderText, type Tool, type ToolCall } from '@tongs/foundation';
import { isRecord } from '@tongs/foundation/files';
import * as z from 'zod';
import { definitionOf } from './input.ts';
import { mended } from './near-misses.ts';

const MAX_RESULTS = 5;
const MAX_LISTED_CHARACTERS = 400;

export const SEARCH_TOOL = 'find_tools';
export const CALL_TOOL = 'tool_call';

/** The tools that the prefix lacks, once those that the words may name have arrived. */
type Unlisted = (words: string[], signal: AbortSignal) => Promise<{ tools: Tool[]; expected: string[] }>;

export function searchTool(description: string, unlisted: Unlisted): Tool {
  return defineTool({
    name: SEARCH_TOOL,
    description,
    input: z.object({ query: z.string() }),
    otherNames: { name: 'query', max_results: null },
    prepare: ({ query }) => ({
      title: `Find tools for "${query}"`,
      access: [],
      async run({ signal }) {
        const words: string[] = query.match(/[^\s,]+/g) ?? [];
        const { tools, expected } = await unlisted(words, signal);
        const named = tools.filter((tool) => words.includes(tool.name));
        const found = (named.length ? named : rank(tools, words)).slice(0, MAX_RESULTS);
        const lines = found.length
          ? found.map((tool) => JSON.stringify(definitionOf(tool)))
          : [`No tool matches. Search for one of these by name: ${tools.map((tool) => tool.name).join(', ')}`];
        if (expected.length) lines.push(`Still connecting; search for one to wait for it: ${expected.join(', ')}`);
        return { text: lines.join('\n'), details: { kind: 'search', matches: found.length } };
      },
    }),
  });
}

/** A word counts for more in a name than in a description, and for more the fewer tools have it. */
function rank(tools: Tool[], words: string[]): Tool[] {
  const terms = words.flatMap((word) => word.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []);
  const ranked = tools.map((tool) => ({
    tool,
    name: tool.name.toLowerCase(),
    description: tool.description.toLowerCase(),
    score: words.some((word) => tool.name.endsWith(`__${word}`)) ? 3 : 0,
  }));
  for (const term of terms) {
    const hits = ranked.filter(({ name, description }) => name.includes(term) || description.includes(term));
    const rarity = Math.log(1 + tools.length / hits.length);
    for (const hit of hits) hit.score += rarity * (hit.name.includes(term) ? 3 : 1);
  }
  return ranked
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ tool }) => tool);
}

/** Names the deferred tools within a budget. An MCP server's tools collapse into one pattern. */
export function describeSearch(text: RenderText, deferred: string[]): string {
  const names = [...new Set(deferred.map((name) => name.replace(/^(mcp__.+?__).*/, '$1*')))].sort();
  let room = MAX_LISTED_CHARACTERS;
  const listed = names.filter((name) => {
    room -= name.length + 2;
    return room >= 0;
  });
  return text('tools/find_tools', { names: listed.join(', '), more: listed.length < names.length });
}

export const CALL_SCHEMA = {
  type: 'object',
  // A server that holds its model to the schema would otherwise allow only `{}`.
  properties: { name: { type: 'string' }, input: { type: 'object', additionalProperties: true } },
  required: ['name', 'input'],
};

const WRAPPER_NAMES = { tool: 'name', tool_name: 'name', arguments: 'input', args: 'input', parameters: 'input' };

/** The call that a `tool_call` stands for, so that rules and hooks see the real tool. */
export function unwrap(call: ToolCall): ToolCall {
  if (call.name !== CALL_TOOL || call.malformed) return call;
  // Small models also put the arguments beside the name.
  const { name, input, ...beside } = mended(call.input, CALL_SCHEMA, WRAPPER_NAMES) as Record<string, unknown>;
  const inner = input ?? {};
  if (typeof name === 'string' && isRecord(inner)) return { ...call, name, input: { ...beside, ...inner } };
  return { ...call, malformed: 'it needs a tool\'s "name" and an "input" object' };
}
