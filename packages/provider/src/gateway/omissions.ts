import { join } from 'node:path';
import { readJsonFile, writeAtomically } from '@tongs/foundation/files';
import { NATIVE_TOOLS } from '../catalogue/quirks.ts';

/** Servers are upgraded, and organisations get verified. */
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

type Entries = Record<string, { paths: string[]; at: number }>;

/** What each server has refused, in this run or a recent one. A file that cannot be used costs one more request. */
export class Omissions {
  readonly #path: string;
  readonly #ofThisRun = new Map<string, string[]>();
  #entries: Entries | undefined;

  constructor(home: string) {
    this.#path = join(home, 'cache/refused-fields.json');
  }

  of(key: string): string[] {
    this.#entries ??= this.#stored();
    return this.#ofThisRun.get(key) ?? this.#entries[key]?.paths ?? [];
  }

  remember(key: string, paths: string[]): void {
    this.#ofThisRun.set(key, paths);
    // The next run may find another model or template under the same name.
    const entry = { paths: paths.filter((path) => path !== NATIVE_TOOLS), at: Date.now() };
    try {
      writeAtomically(this.#path, JSON.stringify({ ...this.#stored(), [key]: entry }));
    } catch {}
  }

  #stored(): Entries {
    try {
      const entries = Object.entries((readJsonFile(this.#path) ?? {}) as Entries);
      return Object.fromEntries(
        entries.filter(([, { paths, at }]) => Array.isArray(paths) && at > Date.now() - KEPT_MS),
      );
    } catch {
      return {};
    }
  }
}
