import { ToolError } from '../contracts/errors.ts';
import type { Secrets } from '../contracts/guards.ts';
import { escapeRegExp } from '../text/index.ts';
import { isMaskable, KEY_LINE, KEY_START, PRIVATE_KEY, TOKEN_SHAPES, URL_PASSWORD } from './shapes.ts';

const PLACEHOLDER = /\[masked:[\w.-]{1,80}\]/g;
const MAX_HELD = 16_384;
/** A shorter form would turn up in other data by chance. */
const MIN_ENCODED = 9;
/** A regular expression holds no text of over 32,767 characters, and encoding can make a value nine times as long. */
const MAX_PIECE = 3000;

const TOKEN_STARTS = TOKEN_SHAPES.flatMap(({ starts }) => starts);
const anyOf = (texts: string[]): string => `(?:${texts.map(escapeRegExp).join('|')})`;
/** A token starts a word, or follows a colour code or an escaped line end. */
const BOUNDARY = '(?<=^|[^A-Za-z\\d]|\\dm|\\\\n)';
const TOKEN = TOKEN_SHAPES.map(({ starts, rest }) => anyOf(starts) + rest).join('|');
const ANY_TOKEN_START = new RegExp(anyOf(TOKEN_STARTS));
const OPEN_TOKEN = new RegExp(`${BOUNDARY}${anyOf(TOKEN_STARTS)}[\\w.-]*$|://[^\\s/]*$|${KEY_START}[A-Z -]*$`);

/** Tells apart values that share a name. Sixteen bits are too few to give a value away. */
function tag(value: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < value.length; index++) hash = Math.imul(hash ^ value.charCodeAt(index), 0x01000193);
  return (hash >>> 16).toString(16).padStart(4, '0');
}

/** Replaces each secret by a placeholder of its own, so that an edit can put the right value back. */
export class SecretMasker implements Secrets {
  readonly #placeholders = new Map<string, string>();
  readonly #values = new Map<string, string>();
  /** The values that are secret wherever they occur, unlike a URL's password or a token, which its shape gives away. */
  readonly #known = new Set<string>();
  /** The same in Base64. A stream does not wait for these, or it would hold back nearly every last letter. */
  readonly #encoded = new Set<string>();
  #knownPattern: RegExp | undefined;
  #tokenPattern: RegExp | undefined;

  remember(name: string, value: string): void {
    // Tools number, clip and diff text line by line, so no match may span lines.
    const lines = value.split('\n').map((line) => line.trim());
    for (const line of lines.filter((one) => isMaskable(one) && !one.startsWith('-----')).flatMap(inPieces)) {
      if (this.#known.has(line)) continue;
      for (const form of [line, JSON.stringify(line).slice(1, -1), encodeURIComponent(line.toWellFormed())]) {
        this.#known.add(form);
        this.#placeholderFor(form, name);
      }
      for (const form of base64Forms(line)) {
        this.#encoded.add(form);
        this.#placeholderFor(form, `${name}-base64`);
      }
      this.#knownPattern = undefined;
    }
  }

  mask(text: string): string {
    if (text.includes(KEY_START)) this.#rememberPrivateKeys(text);
    let masked = text;
    // Tokens go first: a known value may be only the start of one.
    if (ANY_TOKEN_START.test(masked)) {
      this.#tokenPattern ??= new RegExp(`${BOUNDARY}(?:${TOKEN})`, 'g');
      const longer = (token: string): boolean =>
        [...this.#known].some((value) => value !== token && value.includes(token) && text.includes(value));
      masked = masked.replace(this.#tokenPattern, (token) => (longer(token) ? token : this.#tokenPlaceholder(token)));
    }
    masked = this.maskKnown(masked);
    if (!masked.includes('://')) return masked;
    return masked.replace(URL_PASSWORD, (whole, password: string) =>
      isMaskable(password) && !password.includes('[masked:')
        ? `${whole.slice(0, -password.length - 1)}${this.#placeholderFor(password, `password-${tag(password)}`)}@`
        : whole,
    );
  }

  foundIn(text: string): string[] {
    const placeholders = new Set(this.mask(text).match(PLACEHOLDER));
    return [...placeholders].filter((one) => !text.includes(one)).map((one) => one.slice('[masked:'.length, -1));
  }

  maskKnown(text: string): string {
    return text.replace(this.#anyKnown(), (found) => this.#placeholders.get(found) ?? found);
  }

  stream(only?: 'known'): ReturnType<Secrets['stream']> {
    let held = '';
    const release = (length: number): string => {
      const ready = held.slice(0, length);
      held = held.slice(length);
      return only ? this.maskKnown(ready) : this.mask(ready);
    };
    return {
      push: (chunk) => {
        held += chunk;
        return release(only ? this.#settledInProse(held) : this.#settledLength(held));
      },
      flush: () => release(held.length),
    };
  }

  unmask(text: string, original: string): string {
    if (!text.includes('[masked:')) return text;
    const shown = this.mask(original);
    return text.replace(PLACEHOLDER, (placeholder) => {
      const value = this.#values.get(placeholder);
      if (value !== undefined && shown.includes(placeholder) && original.includes(value)) return value;
      if (original.includes(placeholder)) return placeholder;
      throw new ToolError(
        `${placeholder} stands for a secret that is hidden from you, and only an edit of the file that holds it can ` +
          'put the value back. Refer to it by its variable, or ask the user to fill it in.',
      );
    });
  }

  #anyKnown(): RegExp {
    // A placeholder is matched as a whole, so that masking twice changes nothing.
    this.#knownPattern ??= new RegExp(
      [
        PLACEHOLDER.source,
        ...[...this.#known, ...this.#encoded].sort((a, b) => b.length - a.length).map(escapeRegExp),
      ].join('|'),
      'g',
    );
    return this.#knownPattern;
  }

  #placeholderFor(value: string, name: string): string {
    const existing = this.#placeholders.get(value);
    if (existing) return existing;
    let label = name.replace(/[^\w.-]/g, '_').slice(0, 50) || 'secret';
    for (let clash = 0; this.#values.has(`[masked:${label}]`); clash++)
      label = `${label.slice(0, 70)}-${tag(value + clash)}`;
    const placeholder = `[masked:${label}]`;
    this.#placeholders.set(value, placeholder);
    this.#values.set(placeholder, value);
    return placeholder;
  }

  #tokenPlaceholder(token: string): string {
    const shape = TOKEN_SHAPES.find(({ starts }) => starts.some((start) => token.startsWith(start)));
    return this.#placeholderFor(token, `${shape?.name}-${tag(token)}`);
  }

  #rememberPrivateKeys(text: string): void {
    for (const [, body = ''] of text.matchAll(PRIVATE_KEY))
      for (const [line] of body.matchAll(KEY_LINE)) this.remember(`private-key-${tag(line)}`, line);
  }

  /** A reply must not lag, so it waits only for a known value that starts a word. */
  #settledInProse(text: string): number {
    const starts = [...this.#known].map((value) => text.length - unfinished(text, value));
    const cut = Math.min(text.length, ...starts.filter((start) => !/[A-Za-z]/.test(text[start - 1] ?? '')));
    return beforeMatchAt(cut, text, this.#anyKnown());
  }

  /** How much of a text will be masked in the same way whatever follows it. */
  #settledLength(text: string): number {
    const offset = Math.max(0, text.length - MAX_HELD);
    const tail = text.slice(offset);
    const lineStart = tail.lastIndexOf('\n') + 1;
    const line = tail.slice(lineStart);
    let cut = lineStart + (OPEN_TOKEN.exec(line)?.index ?? line.length);
    for (const start of [...this.#known, ...TOKEN_STARTS, KEY_START, '://']) {
      const overlap = unfinished(line, start);
      const midWord = /[A-Za-z]/.test(line.at(-overlap - 1) ?? '') && TOKEN_STARTS.includes(start);
      if (!midWord) cut = Math.min(cut, tail.length - overlap);
    }
    for (const key of tail.matchAll(PRIVATE_KEY))
      if (key.index + key[0].length > cut || !key[2]) cut = Math.min(cut, key.index);
    if (cut === tail.length) return text.length;
    for (const pattern of [this.#anyKnown(), new RegExp(TOKEN, 'g'), URL_PASSWORD])
      cut = lineStart + beforeMatchAt(cut - lineStart, line, pattern);
    return offset + cut;
  }
}

/** They are of like length, so that none is too short to tell from other text. */
function inPieces(line: string): string[] {
  const count = Math.ceil(line.length / MAX_PIECE);
  const cut = (index: number): number => Math.floor((index * line.length) / count);
  return Array.from({ length: count }, (_, index) => line.slice(cut(index), cut(index + 1)));
}

/** What is held back may begin inside a secret that is already whole, which is then held too. */
const beforeMatchAt = (cut: number, text: string, pattern: RegExp): number =>
  [...text.matchAll(pattern)].find((found) => found.index < cut && found.index + found[0].length > cut)?.index ?? cut;

/** The characters that a value alone decides inside a longer Base64 text, at each of its three alignments. */
function base64Forms(value: string): string[] {
  return [0, 1, 2]
    .map((shift) => {
      const bytes = Buffer.from(' '.repeat(shift) + value);
      return bytes.toString('base64').slice(Math.ceil((shift * 4) / 3), Math.floor((bytes.length * 4) / 3));
    })
    .filter((form) => form.length >= MIN_ENCODED);
}

/** The length of the longest end of `text` that `whole` could continue. */
function unfinished(text: string, whole: string): number {
  const first = whole.charAt(0);
  let index = text.indexOf(first, Math.max(0, text.length - whole.length + 1));
  while (index >= 0 && !whole.startsWith(text.slice(index))) index = text.indexOf(first, index + 1);
  return index < 0 ? 0 : text.length - index;
}
