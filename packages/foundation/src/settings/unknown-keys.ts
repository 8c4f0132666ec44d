import type * as z from 'zod';

export interface UnknownKey {
  path: string[];
  value: unknown;
  /** The keys that are allowed in its place. */
  known: string[];
}

/** Deletes from `data` the keys that `schema` does not know, at any depth, and returns them. */
export function takeUnknownKeys(schema: z.core.$ZodType, data: unknown, path: string[] = []): UnknownKey[] {
  if (typeof data !== 'object' || data === null) return [];
  const { def } = (schema as z.core.$ZodTypes)._zod;
  const within = (inner: z.core.$ZodType): UnknownKey[] =>
    Object.entries(data).flatMap(([key, value]) => takeUnknownKeys(inner, value, [...path, key]));
  if ('innerType' in def) return takeUnknownKeys(def.innerType, data, path);
  if (def.type === 'array') return within(def.element);
  if (def.type === 'record') return within(def.valueType);
  if (def.type !== 'object' || Array.isArray(data)) return [];
  return Object.entries(data).flatMap(([key, value]) => {
    const inner = Object.hasOwn(def.shape, key) && def.shape[key];
    if (inner) return takeUnknownKeys(inner, value, [...path, key]);
    Reflect.deleteProperty(data, key);
    return { path: [...path, key], value, known: Object.keys(def.shape) };
  });
}
