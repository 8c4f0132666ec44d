import { appendFileSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { stripVTControlCharacters } from 'node:util';
import { messageOf, type Secrets } from '@tongs/foundation';
import { newSpillPath } from '@tongs/foundation/files';

const MAX_FILE_BYTES = 10_000_000;
const PENDING_BYTES = 262_144;
const KEPT_CHARACTERS = 32_000;
const FLUSH_MS = 50;
const NEWLINE = 10;

/**
 * A command's output, masked, in constant memory: the start and end of what is unread, and a capped file.
 * Once the file is full, a flood is dropped before it is decoded.
 */
export class OutputLog {
  /** The newest text, whether it was read or not. */
  recent = '';
  readonly #home: string;
  readonly #masker: ReturnType<Secrets['stream']>;
  readonly #onText: (text: string) => void;
  readonly #decoder = new StringDecoder('utf8');
  #pending = Buffer.alloc(0);
  #pendingLength = 0;
  #dropped = 0;
  #timer: NodeJS.Timeout | undefined;
  #unread = { start: '', characters: 0, bytes: 0 };
  #path: string | undefined;
  #fileBytes = 0;
  #fileProblem: string | undefined;
  /** What the file has not got: all output until it is needed, and the newest once it is full. */
  #unsaved = '';

  constructor(home: string, secrets: Pick<Secrets, 'stream'>, onText: (text: string) => void) {
    this.#home = home;
    this.#masker = secrets.stream();
    this.#onText = onText;
  }

  get path(): string | undefined {
    return this.#fileProblem ? undefined : this.#path;
  }

  get #full(): boolean {
    return this.#fileBytes >= MAX_FILE_BYTES || this.#fileProblem !== undefined;
  }

  write(chunk: Buffer): void {
    if (this.#pendingLength + chunk.length > PENDING_BYTES) {
      if (this.#full) this.#dropOlderHalf();
      else this.flush();
    }
    const needed = this.#pendingLength + chunk.length;
    if (needed > this.#pending.length) this.#pending = Buffer.concat([this.#pending], 2 * needed);
    this.#pendingLength += chunk.copy(this.#pending, this.#pendingLength);
    this.#timer ??= setTimeout(() => this.flush(), FLUSH_MS);
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#pendingLength) return;
    if (this.#dropped) {
      this.#unread.bytes += this.#dropped;
      this.#dropped = 0;
      // What the masker holds back may be half a secret whose other half was dropped.
      this.#masker.flush();
      this.#decoder.end();
    }
    const text = narrowed(this.#decoder.write(this.#pending.subarray(0, this.#pendingLength)));
    this.#pendingLength = 0;
    this.#append(this.#masker.push(text.includes('\x1b') ? stripVTControlCharacters(text) : text));
  }

  close(): void {
    this.flush();
    this.#append(this.#masker.push(this.#decoder.end()) + this.#masker.flush());
    this.#pending = Buffer.alloc(0);
    if (this.#full && this.#unsaved) this.#save(`\n[The log is full. Its last lines follow.]\n${this.#unsaved}`);
  }

  /** Starts the file, which short output never needs. */
  keepOnDisk(): void {
    if (!this.#path && !this.#fileProblem) this.#save(this.#unsaved);
  }

  /** What is unread, with its middle left out if it is longer than `limit`. */
  take(limit: number): string {
    this.flush();
    const { start, characters, bytes } = this.#unread;
    this.#unread = { start: '', characters: 0, bytes: 0 };
    if (characters <= Math.min(limit, KEPT_CHARACTERS)) return start;

    this.keepOnDisk();
    // Failures and summaries come last, so the end gets more room.
    const head = start.slice(0, limit / 3).replace(/\n[^\n]{0,200}$/, '');
    const tail = this.recent.slice((-2 * limit) / 3).replace(/^[^\n]{0,200}\n/, '');
    const omitted = bytes - Buffer.byteLength(head + tail);
    return `${head}\n[${omitted} bytes omitted. ${this.#whereTheRestIs()}]\n${tail}`;
  }

  #whereTheRestIs(): string {
    if (this.#fileProblem) return `They could not be saved: ${this.#fileProblem}`;
    return `Read or grep ${this.#path} for ${this.#full ? `the first ${MAX_FILE_BYTES / 1e6} MB` : 'all of it'}.`;
  }

  #dropOlderHalf(): void {
    const half = this.#pendingLength >> 1;
    const lineEnd = this.#pending.subarray(0, half + 4096).indexOf(NEWLINE, half);
    const cut = Math.min(lineEnd < 0 ? half : lineEnd + 1, this.#pendingLength);
    this.#pending.copyWithin(0, cut, this.#pendingLength);
    this.#pendingLength -= cut;
    this.#dropped += cut;
  }

  #append(text: string): void {
    if (!text) return;
    const unread = this.#unread;
    unread.start += text.slice(0, KEPT_CHARACTERS - unread.start.length);
    unread.characters += text.length;
    unread.bytes += Buffer.byteLength(text);
    this.recent = keepEnd(this.recent, text);

    if (this.#full) this.#unsaved = keepEnd(this.#unsaved, text);
    else if (this.#path || this.#unsaved.length + text.length > KEPT_CHARACTERS) this.#save(this.#unsaved + text);
    else this.#unsaved += text;
    this.#onText(text);
  }

  #save(text: string): void {
    this.#unsaved = '';
    try {
      this.#path ??= newSpillPath(this.#home);
      appendFileSync(this.#path, text, { mode: 0o600 });
      this.#fileBytes += Buffer.byteLength(text);
    } catch (error) {
      this.#fileProblem = messageOf(error);
    }
  }
}

const keepEnd = (before: string, added: string): string =>
  (added.length < KEPT_CHARACTERS ? before + added : added).slice(-KEPT_CHARACTERS);

/** A file in UTF-16 is printed with a NUL beside each letter. A model reads past those, and masking would not. */
const narrowed = (text: string): string =>
  text.includes('\0') && /(?:[^\0]\0){6}/.test(text) ? text.replace(/(?<=(?:^|\0)\ufffd{0,2}[^\0]?)\0/g, '') : text;
