import type { JsonSchema, ToolDefinition } from '@tongs/foundation';

/** Providers want a plain object at the root of a tool's schema. Alternatives there become optional properties. */
export function objectSchema(schema: JsonSchema): JsonSchema & { type: 'object' } {
  const { anyOf, oneOf, allOf, $schema: _, ...root } = schema;
  const branches = [anyOf, oneOf, allOf].flat() as (JsonSchema | undefined)[];
  const properties = Object.assign({}, ...branches.map((branch) => branch?.properties), root.properties);
  return { ...root, type: 'object', properties };
}

/** The form that Chat Completions and Ollama share. Some servers refuse an empty list. */
export function functionTools(tools: readonly ToolDefinition[]) {
  if (!tools.length) return undefined;
  return tools.map(({ name, description, inputSchema }) => ({
    type: 'function' as const,
    function: { name, description, parameters: objectSchema(inputSchema) },
  }));
}
