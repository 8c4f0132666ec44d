import {
  type AgentDefinition,
  externalKind,
  ownModeName,
  PERMISSION_MODES,
  problemsOf,
  UsageError,
} from '@tongs/foundation';
import { splitItems } from '@tongs/foundation/front-matter';
import { hooksSchema } from '@tongs/foundation/hooks-schema';
import * as z from 'zod';
import { voidEntry } from './limits.ts';

const toolList = (takesAway: boolean) =>
  z
    .union([z.string(), z.array(z.string())], { error: 'Give a list of tools' })
    .transform((list) => [list].flat().flatMap(splitItems))
    .superRefine((entries, context) => {
      for (const entry of entries) {
        const problem = voidEntry(entry, takesAway);
        if (problem) context.addIssue(problem);
      }
    });

const layout = z.preprocess(
  (value) => (typeof value === 'string' ? { id: value } : value),
  z.strictObject({ id: z.string(), props: z.record(z.string(), z.unknown()).optional() }),
);

/** What `tongs.yaml` and a Markdown file can say about an agent. */
export const agentFields = z
  .object({
    name: z.string(),
    description: z.string(),
    prompt: z.string(),
    layout,
    provider: z.string().transform((name) => {
      const bare = name.replace(/^cli\//, '');
      return externalKind({ provider: bare.toLowerCase() }) ?? bare;
    }),
    model: z.string(),
    command: z.string().min(1),
    args: z.array(z.coerce.string()),
    passEnv: z.array(z.string()),
    tools: toolList(false),
    disallowedTools: toolList(true),
    permissionMode: z.preprocess(ownModeName, z.enum(PERMISSION_MODES)),
    maxTurns: z.coerce.number().int().min(1),
    hooks: hooksSchema,
  })
  .partial();

export function toDefinition(id: string, source: string, fields: z.infer<typeof agentFields>): AgentDefinition {
  const { name = id, description = '', prompt, provider, model, ...rest } = fields;
  return {
    ...rest,
    id,
    name,
    description: description.trim(),
    source,
    prompt: prompt?.trim(),
    provider,
    model: qualified(provider, model === 'inherit' ? undefined : model),
  };
}

export function givenAgents(given: unknown): AgentDefinition[] {
  const parsed = z.record(z.string(), z.strictObject(agentFields.shape)).safeParse(given);
  if (!parsed.success) throw new UsageError(`--agents cannot be used. ${problemsOf(parsed.error).join('; ')}.`);
  return Object.entries(parsed.data).map(([id, fields]) => toDefinition(id, '--agents', fields));
}

function qualified(provider: string | undefined, model: string | undefined): string | undefined {
  if (!provider || externalKind({ provider }) || model?.startsWith(`${provider}/`)) return model;
  return model ? `${provider}/${model}` : provider;
}
