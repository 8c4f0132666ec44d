import { createHash } from 'node:crypto';
import { closeSync, existsSync, lstatSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { decode } from '@tongs/foundation/files';
import { onDisk } from '@tongs/foundation/paths';
import { gitNow } from '@tongs/foundation/processes';
import { PLACEHOLDER } from '@tongs/foundation/secrets';
import { openFile } from './git/contents.ts';

/** Some tools send no request at all without a token. */
export const HELD = 'held-by-tongs';

const MAX_BYTES = 1024 * 1024;

interface Version {
  stamp: string;
  text: string;
  /** Absent if there is nothing to take out. */
  clean?: string;
}

/** Work needs a file such as `.npmrc`, but not the token in it. Commands get a copy without that. */
export class StandIns {
  readonly #mask: (path: string, text: string) => string;
  readonly #env: NodeJS.ProcessEnv;
  readonly #versions = new Map<string, Version>();
  readonly #copied = new Set<string>();

  constructor(mask: (path: string, text: string) => string, env: NodeJS.ProcessEnv) {
    this.#mask = mask;
    this.#env = env;
  }

  /** The files of which commands have got a copy, as they were last seen. */
  get originals(): { path: string; text: string }[] {
    return [...this.#copied].map((path) => ({ path, text: this.#versions.get(path)?.text ?? '' }));
  }

  isNeeded(path: string): boolean {
    // Only a mount can put a copy in its place.
    if (process.platform !== 'linux') return false;
    const stats = existsSync(onDisk(path)) ? lstatSync(onDisk(path), { throwIfNoEntry: false }) : undefined;
    const stamp = `${stats?.ino} ${stats?.ctimeMs} ${stats?.size}`;
    if (!stats?.isFile() || stats.size > MAX_BYTES) this.#versions.delete(path);
    else if (this.#versions.get(path)?.stamp !== stamp) this.#versions.set(path, { stamp, ...this.#read(path) });
    return this.#versions.get(path)?.clean !== undefined;
  }

  /** Writes the copy of a file that needs one into `folder`. */
  copy(path: string, folder: string): string {
    this.#copied.add(path);
    const clean = this.#versions.get(path)?.clean ?? '';
    const copy = join(folder, `stand-in-${createHash('sha1').update(clean).digest('hex')}`);
    if (!existsSync(copy)) writeFileSync(copy, clean);
    return copy;
  }

  #read(path: string): Omit<Version, 'stamp'> {
    const text = textOf(path);
    if (text === undefined) return { text: '', clean: '' };
    const masked = this.#mask(path, text);
    // Git cannot commit a file that has a copy in its place, and these are edited every day.
    const isOpen =
      masked === text || (/\.tfvars|gradle\.properties$/.test(path) && this.#areCommitted(path, text, masked));
    return { text, clean: isOpen ? undefined : masked.replace(PLACEHOLDER, HELD) };
  }

  /** Whether git's history shows the lines with secrets anyway. */
  #areCommitted(path: string, text: string, masked: string): boolean {
    try {
      const committed = gitNow(['cat-file', 'blob', `HEAD:./${basename(path)}`], {
        cwd: dirname(path),
        env: this.#env,
      });
      return text.split(/\r?\n/).every((line) => masked.includes(line) || committed.includes(line));
    } catch {
      return false;
    }
  }
}

function textOf(path: string): string | undefined {
  let file: number | undefined;
  try {
    file = openFile(path);
    return file === undefined ? undefined : decode(readFileSync(file)).text;
  } catch {
    return undefined;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
