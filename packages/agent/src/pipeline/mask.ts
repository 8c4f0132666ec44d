import type { Secrets } from '@tongs/foundation';

/** Masks every string of a JSON value. */
export function maskDeep<Value>(value: Value, secrets: Pick<Secrets, 'mask'>): Value {
  if (typeof value === 'string') return secrets.mask(value) as Value;
  if (Array.isArray(value)) return value.map((item) => maskDeep(item, secrets)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, maskDeep(item, secrets)])) as Value;
}
