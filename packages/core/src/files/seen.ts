import { crc32 } from 'node:zlib';
import type { Conversation } from '@tongs/foundation';

/** Larger files are streamed, and never count as seen: no model's window holds one. */
export const MAX_LOADED_BYTES = 4 * 2 ** 20;

interface Seen {
  version: string;
  /** How many characters from the start, without a gap. */
  through: number | 'end';
}

/** By content, so that touching a file changes nothing. */
const versionOf = (bytes: Buffer): string => `${bytes.length}:${crc32(bytes)}`;

/** What a model has seen of a file. It is kept in the conversation, so it follows a resume, a fork and a rewind. */
export class SeenFile {
  readonly #conversation: Conversation;
  readonly #key: string;

  constructor(conversation: Conversation, name: string) {
    this.#conversation = conversation;
    this.#key = `seen ${name}`;
  }

  status(bytes: Buffer): 'whole' | 'part' | 'outdated' | 'unread' {
    const seen = this.#conversation.state<Seen>(this.#key);
    if (!seen) return 'unread';
    if (seen.version !== versionOf(bytes)) return 'outdated';
    return seen.through === 'end' ? 'whole' : 'part';
  }

  record(bytes: Buffer, from: number, to: number | 'end'): void {
    const version = versionOf(bytes);
    const earlier = this.#conversation.state<Seen>(this.#key);
    const known = earlier?.version === version ? earlier.through : 0;
    if (known === 'end') return;
    const through = from <= known && (to === 'end' || to > known) ? to : known;
    this.#conversation.setStateWithNext(this.#key, { version, through } satisfies Seen);
  }
}
