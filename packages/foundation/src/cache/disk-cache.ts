import { createHash } from 'node:crypto';
import { readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, writeAtomically } from '../files/index.ts';

const DEFAULT_MAX_BYTES = 16 * 1024 * 1024;

export const digest = (text: string): string => createHash('sha256').update(text).digest('hex');

/**
 * JSON values in `$TONGS_HOME/cache/NAME`, one file each. Past the cap, the least recently used go.
 * Whatever goes wrong is a miss. Only a key's hash is stored, so a key may hold secrets; it should
 * also hold a version of the value's shape.
 */
export class DiskCache<Value> {
  readonly #folder: string;
  readonly #maxBytes: number;

  constructor(home: string, name: string, maxBytes = DEFAULT_MAX_BYTES) {
    this.#folder = join(home, 'cache', name);
    this.#maxBytes = maxBytes;
  }

  get(key: string): Value | undefined {
    try {
      const path = this.#path(key);
      const value = JSON.parse(readFileSync(path, 'utf8'));
      utimesSync(path, new Date(), new Date());
      return value;
    } catch {
      return undefined;
    }
  }

  /** Looks at every entry, so it suits tens of large values better than thousands of small ones. */
  set(key: string, value: Value): void {
    try {
      const path = this.#path(key);
      const json = Buffer.from(JSON.stringify(value));
      if (json.length > this.#maxBytes) rmSync(path, { force: true });
      else {
        writeAtomically(path, json);
        this.#evict(path, this.#maxBytes - json.length);
      }
    } catch {
      // A full or read-only disk costs only time.
    }
  }

  #path(key: string): string {
    return join(this.#folder, `${digest(key)}.json`);
  }

  #evict(spared: string, room: number): void {
    const newestFirst = listFolder(this.#folder)
      .map(({ name }) => join(this.#folder, name))
      .filter((path) => path !== spared)
      .map((path) => ({ path, stats: statSync(path) }))
      .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
    let used = 0;
    for (const { path, stats } of newestFirst) {
      used += stats.size;
      if (used > room) rmSync(path, { force: true });
    }
  }
}
