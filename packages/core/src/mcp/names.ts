import { digest } from '@tongs/foundation/cache';

/** The strictest provider's limit. */
const MAX_TOOL_NAME = 64;
const MAX_SERVER_NAME = 40;

const plain = (name: string): string => name.replace(/[^A-Za-z0-9_-]/g, '_');

/** A name that is too long, or that became another's by being made plain, ends in a hash of the original. */
function distinct(names: string[], room: number, clean: (name: string) => string): Map<string, string> {
  const uses = new Map<string, number>();
  for (const name of new Set(names)) uses.set(clean(name), (uses.get(clean(name)) ?? 0) + 1);
  return new Map(
    names.map((name) => {
      const cleaned = clean(name);
      const fits = cleaned && cleaned.length <= room && (cleaned === name || uses.get(cleaned) === 1);
      return [name, fits ? cleaned : `${cleaned.slice(0, room - 9)}-${digest(name).slice(0, 8)}`];
    }),
  );
}

/** `mcp__SERVER__` by server. SERVER holds no `__`, so that a rule for one server never covers another. */
export function serverPrefixes(servers: string[]): Map<string, string> {
  const clean = (name: string): string => plain(name).replace(/_+/g, '_').replace(/^_|_$/g, '');
  return new Map([...distinct(servers, MAX_SERVER_NAME, clean)].map(([name, label]) => [name, `mcp__${label}__`]));
}

/** One server's tools or prompts, by the names that tongs gives them. */
export function byOwnName<Item extends { name: string }>(prefix: string, items: Item[]): Map<string, Item> {
  const names = distinct(
    items.map(({ name }) => name),
    MAX_TOOL_NAME - prefix.length,
    plain,
  );
  return new Map(items.map((item) => [`${prefix}${names.get(item.name)}`, item]));
}
