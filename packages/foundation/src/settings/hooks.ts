import * as z from 'zod';

const handler = z
  .object({
    type: z.string().default('command'),
    command: z.string().optional(),
    args: z.array(z.string()).optional(),
    if: z.string().optional(),
    timeout: z.number().positive().optional(),
    async: z.boolean().optional(),
  })
  .refine(({ type, command }) => type !== 'command' || command?.trim(), 'a command hook needs a "command"');

/** Claude Code's form, by event. Plugins use it too. */
export const hooksSchema = z.record(
  z.string(),
  z.array(z.object({ matcher: z.string().optional(), hooks: z.array(handler) })),
);
