import * as z from 'zod';
import { DEFAULT_KEYS, type KeyAction, keyName } from '../contracts/keys.ts';

const key = z.string().refine(keyName, 'not a key that can be bound. Give one such as ctrl+x, alt+enter or f2');
const binding = (keys: string[]) =>
  z.union([key, z.array(key)]).describe(`A key, or a list of keys. Default: ${keys.join(', ')}.`);

export const keysSchema = z
  .object(
    Object.fromEntries(Object.entries(DEFAULT_KEYS).map(([action, keys]) => [action, binding(keys)])) as Record<
      KeyAction,
      ReturnType<typeof binding>
    >,
  )
  .partial()
  .refine((bound) => {
    const names = Object.values(bound).flat().map(keyName);
    return new Set(names).size === names.length;
  }, 'one key is bound twice');
