import { createRequire } from 'node:module';
import { defineTool, type Extension, type Tool, ToolError } from '@tongs/foundation';
import * as z from 'zod';

/** What a module's default export is called with. It spares a plugin from installing anything. */
export interface PluginContext {
  /** The plugin's own folder. */
  root: string;
  /** Makes a tool's `input` from a JSON Schema. A plugin that depends on zod can use that instead. */
  schema(jsonSchema: Record<string, unknown>): z.ZodType;
  defineTool: typeof defineTool;
  ToolError: typeof ToolError;
}

/** An extension whose tools may also be a plain list, as in the options of `createAgent`. */
export type PluginExtension = Omit<Extension, 'tools'> & { tools?: Tool[] | Extension['tools'] };

const callable = z.custom((value) => typeof value === 'function', 'expected a function');
const toolsShape = z.array(
  z.object({
    name: z.string().regex(/^[\w-]{1,64}$/),
    description: z.string(),
    input: z.object({ safeParse: callable }),
    prepare: callable,
  }),
);
const extensionShape = z.object({
  tools: z.union([callable, z.array(z.unknown())]).optional(),
  hooks: z.array(z.object({ name: z.string() })).optional(),
  providers: z.record(z.string(), z.object({ complete: callable })).optional(),
  slashCommands: callable.optional(),
});

/** Runs a plugin's JavaScript module. Its shape is checked here, so that a mistake cannot fail every later request. */
export async function loadPluginModule(path: string, root: string): Promise<Extension> {
  // The bundle runs as a cached script, which has no `import()`. `require` takes ES modules too.
  const loaded = createRequire(path)(path);
  const exported = loaded.default ?? loaded;
  const context: PluginContext = { root, schema: (jsonSchema) => z.fromJSONSchema(jsonSchema), defineTool, ToolError };
  const extension: PluginExtension = typeof exported === 'function' ? await exported(context) : exported;
  check(extensionShape, extension);
  const { tools = [] } = extension;
  const listTools = typeof tools === 'function' ? tools : () => tools;
  check(toolsShape, listTools());
  return { ...extension, tools: listTools };
}

function check(shape: z.ZodType, value: unknown): void {
  const { error } = shape.safeParse(value);
  if (error) throw new Error(z.prettifyError(error));
}
