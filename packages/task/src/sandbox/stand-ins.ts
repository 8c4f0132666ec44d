import { createHash } from 'node:crypto';
import { closeSync, existsSync, lstatSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type AgentScope, toolCallsOf } from '@tongs/foundation';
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
  clean: string;
  /** The lines that hold a secret. Absent if the file could not be read. */
  secrets?: string[];
  isCommitted?: boolean;
}

/** A file of the project's that holds a login. */
export interface LoginFile {
  path: string;
  text: string;
  /** What it held when it was first seen. */
  first: string;
}

/** Work needs a file such as `.npmrc`, but not the token in it. Commands get a copy without that. */
export class StandIns {
  readonly #mask: (path: string, text: string) => string;
  readonly #env: NodeJS.ProcessEnv;
  readonly #versions = new Map<string, Version>();
  readonly #first = new Map<string, string>();

  constructor(mask: (path: string, text: string) => string, env: NodeJS.ProcessEnv) {
    this.#mask = mask;
    this.#env = env;
  }

  /** The project's files, as they were last seen. */
  get originals(): LoginFile[] {
    return [...this.#first].map(([path, first]) => ({ path, first, text: this.#versions.get(path)?.text ?? '' }));
  }

  holdsSecret(path: string): boolean {
    // Only a mount can put a copy in its place.
    if (process.platform !== 'linux') return false;
    const stats = existsSync(onDisk(path)) ? lstatSync(onDisk(path), { throwIfNoEntry: false }) : undefined;
    const stamp = `${stats?.ino} ${stats?.ctimeMs} ${stats?.size}`;
    if (!stats?.isFile() || stats.size > MAX_BYTES) this.#versions.delete(path);
    else if (this.#versions.get(path)?.stamp !== stamp) this.#versions.set(path, { stamp, ...this.#read(path) });
    return this.#versions.has(path) && this.#versions.get(path)?.secrets?.length !== 0;
  }

  /**
   * For a file of the project's that holds a secret. A copy cannot be changed, checked out or committed, so there is
   * none where it would hide nothing: git's history shows the secret, or the model wrote it.
   */
  isNeeded(path: string, agent?: AgentScope): boolean {
    const version = this.#versions.get(path);
    if (!version?.secrets) return true;
    if (!this.#first.has(path)) this.#first.set(path, version.text);
    version.isCommitted ??= this.#areCommitted(path, version.secrets);
    return !version.isCommitted && !version.secrets.every((line) => agent && hasWritten(agent, line));
  }

  /** Writes the copy of a file that needs one into `folder`. */
  copy(path: string, folder: string): string {
    return storeCopy(this.#versions.get(path)?.clean ?? '', folder);
  }

  #read(path: string): Omit<Version, 'stamp'> {
    const text = textOf(path);
    if (text === undefined) return { text: '', clean: '' };
    const masked = this.#mask(path, text);
    const kept = new Set(linesOf(masked));
    return { text, clean: masked.replace(PLACEHOLDER, HELD), secrets: linesOf(text).filter((line) => !kept.has(line)) };
  }

  /** The index counts too, where a file that git has just moved is found. */
  #areCommitted(path: string, lines: string[]): boolean {
    return ['HEAD', ''].some((revision) => {
      try {
        const name = `${revision}:./${basename(path)}`;
        const committed = gitNow(['cat-file', 'blob', name], { cwd: dirname(path), env: this.#env });
        return lines.every((line) => committed.includes(line));
      } catch {
        return false;
      }
    });
  }
}

export function storeCopy(content: string | Buffer, folder: string): string {
  const copy = join(folder, `stand-in-${createHash('sha1').update(content).digest('hex')}`);
  if (!existsSync(copy)) writeFileSync(copy, content);
  return copy;
}

const linesOf = (text: string): string[] => text.split('\n').map((line) => line.trim());

const hasWritten = ({ conversation }: AgentScope, line: string): boolean =>
  conversation.messages
    .flatMap((message) => (message.role === 'assistant' ? toolCallsOf(message) : []))
    .some(({ input }) => Object.values(input).some((value) => typeof value === 'string' && value.includes(line)));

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
