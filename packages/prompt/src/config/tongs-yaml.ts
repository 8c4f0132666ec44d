import { isRecord } from '@tongs/foundation/files';
import * as z from 'zod';
import { agentFields } from '../agents/fields.ts';
import { strayLimit } from '../agents/limits.ts';
import { YamlFile } from './yaml-file.ts';

/** Other keys that are not known are passed over. */
const withoutStrayLimits = <Fields extends z.ZodType>(fields: Fields) =>
  z.preprocess((given, context) => {
    for (const key of Object.keys(isRecord(given) ? given : {})) {
      const message = key in agentFields.shape ? undefined : strayLimit(key);
      if (message) context.addIssue({ code: 'custom', message, path: [key] });
    }
    return given;
  }, fields);

const agent = withoutStrayLimits(
  agentFields.extend({ id: z.string().min(1), inline: withoutStrayLimits(agentFields).optional() }),
);

const document = z.union([z.string(), z.object({ path: z.string() }), z.object({ content: z.string() })], {
  error: 'Give the text itself, or {path: FILE}',
});

const schema = z.object({
  agents: z
    .array(agent)
    .refine((agents) => new Set(agents.map(({ id }) => id)).size === agents.length, 'Two agents have the same id')
    .optional(),
  layouts: z.unknown().optional(),
  documents: z.record(z.string(), document).optional(),
});

export interface Config {
  file: YamlFile;
  data: z.infer<typeof schema>;
}

export function readConfig(path: string): Config {
  const file = new YamlFile(path);
  return { file, data: file.read(schema) };
}
