import { type JsonSchema, problemsOf, type Tool, type ToolDefinition, ToolError } from '@tongs/foundation';
import * as z from 'zod';

const MAX_PROBLEMS = 10;

export function definitionOf(tool: Tool): ToolDefinition {
  return { name: tool.name, description: tool.description, inputSchema: tool.inputSchema ?? schemaOf(tool.input) };
}

function schemaOf(input: z.ZodType): JsonSchema {
  const { $schema: _, ...schema } = z.toJSONSchema(input, {
    io: 'input',
    // Bounds that every integer has cost tokens in each request and tell a model nothing.
    override({ jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  return schema;
}

/** Turns a schema failure into advice. */
export function parseInput(tool: Tool, input: Record<string, unknown>): unknown {
  const parsed = tool.input.safeParse(input);
  if (parsed.success) return parsed.data;
  // Models often send null for an argument that they mean to leave out.
  const withoutNulls = tool.input.safeParse(
    Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null)),
  );
  if (withoutNulls.success) return withoutNulls.data;
  const problems = problemsOf(parsed.error, 'arguments').slice(0, MAX_PROBLEMS);
  const fault = `Invalid arguments for ${tool.name}. ${problems.join('; ')}.`;
  throw new ToolError(
    `${fault} Call it again to this schema: ${JSON.stringify(definitionOf(tool).inputSchema)}`,
    fault,
  );
}
