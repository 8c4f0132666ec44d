import * as z from 'zod';

const TYPES = ['string', 'number', 'bool', 'array', 'arrayOf', 'object', 'shape', 'oneOfType'] as const;

export interface PropSchema {
  type: (typeof TYPES)[number];
  description?: string;
  isRequired?: boolean;
  defaultValue?: unknown;
  oneOf?: unknown[];
  min?: number;
  max?: number;
  itemType?: PropSchema;
  itemOneOf?: unknown[];
  shape?: PropsSchema;
  types?: PropSchema[];
}

export type PropsSchema = Record<string, PropSchema>;

/** A type's name stands for a schema of just that type, and `oneOfType:` for `types:`. */
function spelledOut(value: unknown): unknown {
  if (typeof value === 'string') return { type: value };
  if (typeof value !== 'object' || !value || !('oneOfType' in value)) return value;
  const { oneOfType: types, ...rest } = value;
  return { type: 'oneOfType', types, ...rest };
}

const propSchema: z.ZodType<PropSchema> = z.lazy(() =>
  z.preprocess(
    spelledOut,
    z
      .strictObject({
        description: z.string(),
        isRequired: z.boolean(),
        defaultValue: z.unknown(),
        oneOf: z.array(z.unknown()),
        min: z.number(),
        max: z.number(),
        itemType: propSchema,
        itemOneOf: z.array(z.unknown()),
        shape: propsSchema,
        types: z.array(propSchema).min(1),
      })
      .partial()
      .extend({
        type: z.enum(TYPES, {
          error: ({ input }) => `${input ? `Unknown type "${input}"` : 'No type'}. Use one of: ${TYPES.join(', ')}`,
        }),
      })
      .refine(({ type, types }) => type !== 'oneOfType' || types, 'oneOfType needs a list of `types`'),
  ),
);

export const propsSchema: z.ZodType<PropsSchema> = z.record(z.string(), propSchema);
