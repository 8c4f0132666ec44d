import type { Secrets, ToolCall } from '@tongs/foundation';

/** Masks every string of a JSON value. */
export function maskDeep<Value>(value: Value, secrets: Pick<Secrets, 'mask'>): Value {
  if (typeof value === 'string') return secrets.mask(value) as Value;
  if (Array.isArray(value)) return value.map((item) => maskDeep(item, secrets)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, maskDeep(item, secrets)])) as Value;
}

/** A call as it is shown and logged. It runs with the arguments that the model gave. */
export const maskCall = (call: ToolCall, secrets: Secrets): ToolCall => ({
  ...call,
  input: maskDeep(call.input, { mask: (text) => secrets.maskKnown(text) }),
});
