import { type Client, type Prompt, ProtocolError, type Resource, type Tool } from '@modelcontextprotocol/client';
import type { JsonSchema } from '@tongs/foundation';
import { nestsTooDeep, TOO_DEEP } from '@tongs/foundation/files';
import * as z from 'zod';

const MAX_PAGES = 64;

export interface ServerTool extends Pick<Tool, 'name'> {
  description?: string | null;
  inputSchema: JsonSchema;
}

/** All that a server offers. It is cached, so that the next start knows it before the server answers. */
export interface Catalog {
  instructions?: string;
  tools: ServerTool[];
  prompts: Prompt[];
  /** Absent if the server has no resources at all. Templates are listed with their pattern as `uri`. */
  resources?: Pick<Resource, 'uri' | 'name' | 'description'>[];
}

const looseTool = z.object({
  name: z.string(),
  description: z.string().nullish(),
  inputSchema: z.record(z.string(), z.unknown()).catch({}),
});
const loosePage = z.object({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() });

export async function readCatalog(client: Client, signal: AbortSignal): Promise<Catalog> {
  const offers = client.getServerCapabilities() ?? {};
  const options = { signal, cacheMode: 'refresh' } as const;
  // Servers often declare more than they implement, and their tools are still of use.
  const none = (): undefined => undefined;
  const [tools, prompts, resources, templates] = await Promise.all([
    offers.tools && listTools(client, signal),
    offers.prompts && client.listPrompts(undefined, options).catch(none),
    offers.resources && client.listResources(undefined, options).catch(none),
    offers.resources && client.listResourceTemplates(undefined, options).catch(none),
  ]);
  const patterns = (templates?.resourceTemplates ?? []).map((template) => ({ ...template, uri: template.uriTemplate }));
  return {
    instructions: client.getInstructions(),
    tools: (tools ?? []).map(keptOf),
    prompts: prompts?.prompts ?? [],
    resources:
      offers.resources &&
      [...(resources?.resources ?? []), ...patterns].map(({ uri, name, description }) => ({ uri, name, description })),
  };
}

function keptOf({ name, description, inputSchema }: ServerTool): ServerTool {
  if (!nestsTooDeep(inputSchema)) return { name, description, inputSchema };
  // The server still checks the arguments against its own schema.
  return { name, description: `(Its schema is left out: it is ${TOO_DEEP}.) ${description ?? ''}`, inputSchema: {} };
}

/** The client rejects a whole list for one tool whose schema breaks the specification. */
async function listTools(client: Client, signal: AbortSignal): Promise<ServerTool[]> {
  try {
    return (await client.listTools(undefined, { signal, cacheMode: 'refresh' })).tools;
  } catch (error) {
    if (error instanceof ProtocolError) throw error;
  }
  const tools: ServerTool[] = [];
  let cursor: string | undefined;
  for (let pages = 0; pages < MAX_PAGES && (cursor || !pages); pages++) {
    const page = await client.request({ method: 'tools/list', params: { cursor } }, loosePage, { signal });
    tools.push(...page.tools.flatMap((tool) => looseTool.safeParse(tool).data ?? []));
    cursor = page.nextCursor ?? undefined;
  }
  return tools;
}
