import * as z from 'zod';

const NEEDS: Record<string, 'command' | 'url' | 'prompt'> = { command: 'command', http: 'url', prompt: 'prompt' };

const handler = z
  .object({
    type: z.string().default('command'),
    command: z.string().optional(),
    args: z.array(z.string()).optional(),
    url: z.url({ protocol: /^https?$/ }).optional(),
    headers: z.record(z.string(), z.string()).optional(),
    allowedEnvVars: z.array(z.string()).optional(),
    prompt: z.string().optional(),
    model: z.string().optional(),
    if: z.string().optional(),
    timeout: z.number().positive().optional(),
    async: z.boolean().optional(),
    once: z.boolean().optional(),
  })
  .superRefine((hook, context) => {
    const field = NEEDS[hook.type];
    if (field && !hook[field]?.trim()) context.addIssue(`a ${hook.type} hook needs a "${field}"`);
  });

/** Claude Code's form, by event. Plugins, skills and agents use it too. */
export const hooksSchema = z.record(
  z.string(),
  z.array(z.object({ matcher: z.string().optional(), hooks: z.array(handler) })),
);
