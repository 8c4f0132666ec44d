import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '@tongs/foundation';
import { readTextFile, writeAtomically } from '@tongs/foundation/files';

const fileIn = (home: string): string => join(home, 'keys.json');

/** Keys by provider. */
export function savedKeys(home: string): Record<string, string> {
  const text = readTextFile(fileIn(home))?.trim() || '{}';
  try {
    const keys = Object.entries<string>(JSON.parse(text));
    return Object.fromEntries(keys.map(([provider, key]) => [provider.toLowerCase(), key.trim()]));
  } catch {
    // The parser's message would quote the keys.
    throw new UserError(`${fileIn(home)} must be JSON of the form {"anthropic": "KEY"}. Fix or remove the file.`);
  }
}

/** Returns the file's path. */
export function saveKey(home: string, provider: string, key: string): string {
  const path = fileIn(home);
  // A file that is replaced keeps its mode.
  if (existsSync(path)) chmodSync(path, 0o600);
  writeAtomically(path, `${JSON.stringify({ ...savedKeys(home), [provider]: key.trim() }, null, 2)}\n`);
  return path;
}
