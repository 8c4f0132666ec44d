import { accessSync, constants, readFileSync } from 'node:fs';
import { type AgentScope, ToolError } from '@tongs/foundation';
import { decode, type Encoding, encode, PLAIN_UTF8 } from '@tongs/foundation/files';
import { realPath, shownPath } from '@tongs/foundation/paths';
import { formatSize, type Location, locate, statFile } from './location.ts';
import { learnPrivateKeys } from './private-keys.ts';
import { MAX_LOADED_BYTES, SeenFile } from './seen.ts';
import { binaryTypeOf } from './sniff.ts';
import type { FilePorts } from './tools.ts';

const MAX_EDITED_BYTES = 64 * 2 ** 20;

export interface Content {
  bytes: Buffer;
  text: string;
  encoding: Encoding;
  mode: number;
}

const NOT_SEEN = {
  unread: 'exists, and you have not read it',
  part: 'has parts that you have not read',
  outdated: 'has changed since you read it',
};

/** A text file that a call is going to change. */
export class Target implements Location {
  readonly path: string;
  readonly name: string;
  /** Where the path led when the call was judged. */
  readonly real: string;
  readonly seen: SeenFile;
  readonly #secrets: FilePorts['secrets'];

  constructor(given: string, scope: AgentScope, { userHome, onHost, secrets }: FilePorts, find = locate) {
    this.#secrets = secrets;
    ({ path: this.path, name: this.name } = find(given, scope, userHome, onHost));
    this.real = realPath(this.path);
    this.seen = new SeenFile(scope.conversation, shownPath(scope.tree.root, this.real));
  }

  /** What is on disk now; nothing if the file is absent. */
  load(): Content | undefined {
    const { name, real } = this;
    if (realPath(this.path) !== real) throw new ToolError(`${name} now leads to another file. Read it again.`);
    const stats = statFile(this);
    if (!stats) return undefined;
    if (stats.size > MAX_EDITED_BYTES) {
      throw new ToolError(`${name} (${formatSize(stats.size)}) is over the limit of 64 MB. Change it with a command.`);
    }
    // Swapping a copy in needs only the folder's permission, so the file's own has to be checked.
    if (!(stats.mode & 0o222)) throw new ToolError(`${name} is read-only. Ask the user before you make it writable.`);
    accessSync(real, constants.W_OK);
    const bytes = readFileSync(real);
    const { text, encoding } = decode(bytes);
    learnPrivateKeys(text, this.#secrets);
    return { bytes, text, encoding, mode: stats.mode & 0o7777 };
  }

  loadText(): Content | undefined {
    const content = this.load();
    const binary = content && binaryTypeOf(content.bytes);
    if (binary) throw new ToolError(`${this.name} is a binary file (${binary}) and cannot be changed as text.`);
    return content;
  }

  /** Refuses to replace content that the model does not know. */
  requireSeen(content: Content | undefined): void {
    if (!content?.bytes.length) return;
    const status = this.seen.status(content.bytes);
    if (status === 'whole') return;
    const cure =
      content.bytes.length > MAX_LOADED_BYTES
        ? 'It is too large to read whole: remove it with a command first'
        : 'Read all of it first';
    throw new ToolError(
      `${this.name} ${NOT_SEEN[status]}, so nothing was written. ${cure}, or change only a part of it.`,
    );
  }

  /** The new text in the encoding of the old. */
  encode(text: string, old: Content | undefined): Buffer {
    if (!old) return encode(text, PLAIN_UTF8);
    if (old.encoding.charset === 'latin1') {
      const foreign = [...new Set(text.match(/\P{ASCII}/gu))].find((character) => !old.text.includes(character));
      if (foreign) {
        throw new ToolError(
          `${this.name} is not UTF-8 and its encoding is unknown, so writing "${foreign}" could mix two encodings. Nothing was written. Keep to ASCII and the characters that it already has, or convert it with iconv first.`,
        );
      }
    }
    return encode(text, old.encoding);
  }
}
