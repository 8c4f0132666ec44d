import { readdirSync, readFileSync, statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { realPath } from '@tongs/foundation/paths';

/** A read-only mount does not stop a connection, so each socket that the host has bound is hidden by name. */
export class HostSockets {
  /** By the socket's inode and name. */
  #paths = new Map<string, string[]>();

  list(): string[] {
    const table = readFileSync('/proc/net/unix', 'utf8');
    const found = new Map<string, string[]>();
    // Accepted connections repeat their listener's name, and abstract names belong to the network namespace.
    for (const [, flags, type, key = '', name = ''] of table.matchAll(
      /^\S+: \S+ \S+ (\S+) (\S+) \S+ +(\d+ ([^@\n].*))$/gm,
    )) {
      if (type === '0001' && Number(flags) === 0) continue;
      found.set(key, this.#paths.get(key) ?? locate(name));
    }
    this.#paths = found;
    return [...new Set([...found.values()].flat())].filter(isSocket);
  }
}

/** A relative name is tried in the working directory of every process. */
function locate(name: string): string[] {
  const pids = isAbsolute(name) ? undefined : readdirSync('/proc').filter(Number);
  const candidates = pids?.map((pid) => `/proc/${pid}/cwd/${name}`) ?? [name];
  return candidates.filter(isSocket).map((path) => realPath(path));
}

function isSocket(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isSocket() ?? false;
  } catch {
    return false;
  }
}
