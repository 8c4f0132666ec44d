import { type JsonSchema, problemsOf, type Tool, type ToolDefinition, ToolError } from '@tongs/foundation';
import { isRecord } from '@tongs/foundation/files';
import * as z from 'zod';
import { mended, unknownNames } from './near-misses.ts';

const MAX_PROBLEMS = 10;

const schemas = new WeakMap<z.ZodType, JsonSchema>();

export function definitionOf(tool: Tool): ToolDefinition {
  const { name, description, unlisted } = tool;
  const inputSchema = wholeSchema(tool);
  if (!unlisted) return { name, description, inputSchema };
  const listed = Object.entries(inputSchema.properties ?? {}).filter(([argument]) => !unlisted.includes(argument));
  return { name, description, inputSchema: { ...inputSchema, properties: Object.fromEntries(listed) } };
}

const wholeSchema = (tool: Tool): JsonSchema => tool.inputSchema ?? schemaOf(tool.input);

export function schemaOf(input: z.ZodType): JsonSchema {
  const known = schemas.get(input);
  if (known) return known;
  const { $schema: _, ...schema } = z.toJSONSchema(input, {
    io: 'input',
    unrepresentable: 'any',
    // Bounds that every integer has cost tokens in each request and tell a model nothing.
    override({ jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  schemas.set(input, schema);
  return schema;
}

/**
 * The arguments as the tool names and types them. Rules and hooks must see these, or another spelling would get past
 * them. A tool with a schema of its own, such as an MCP server's, may take names that it does not list.
 */
export function mendInput(tool: Tool, input: Record<string, unknown>): Record<string, unknown> {
  const others = tool.inputSchema ? undefined : (tool.otherNames ?? {});
  const own = mended(input, wholeSchema(tool), others) as Record<string, unknown>;
  return tool.reshape?.(own) ?? own;
}

/** Turns a schema failure into advice. */
export function parseInput(tool: Tool, given: Record<string, unknown>): unknown {
  const input = mendInput(tool, given);
  const inputSchema = wholeSchema(tool);
  const unknown = tool.inputSchema ? [] : unknownNames(input, inputSchema, tool.otherNames ?? {});
  const parsed = tool.input.safeParse(input);
  // Models often send null for an argument that they mean to leave out.
  const lenient = parsed.success ? parsed : tool.input.safeParse(withoutNulls(input));
  if (lenient.success && !unknown.length) return lenient.data;
  const problems = [
    ...Array.from(new Set(unknown), (name) => `${JSON.stringify(name)} is an unknown argument`),
    ...(lenient.success || parsed.success ? [] : problemsOf(parsed.error, 'arguments')),
  ];
  const fault = `Invalid arguments for ${tool.name}. ${problems.slice(0, MAX_PROBLEMS).join('; ')}.`;
  throw new ToolError(`${fault} Call it again to this schema: ${JSON.stringify(inputSchema)}`, fault);
}

function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isRecord(value)) return value;
  const given = Object.entries(value).filter(([, item]) => item !== null);
  return Object.fromEntries(given.map(([name, item]) => [name, withoutNulls(item)]));
}
