// The values that are secret wherever they occur, and the forms that programs give them.
import { escapeRegExp } from '../text/index.ts';
import type { Found } from './assignments.ts';
import { kindOf } from './names.ts';

/** A shorter form would turn up in other data by chance. */
const MIN_ENCODED = 9;
/** A regular expression holds no text of over 32,767 characters, and encoding can make a value nine times as long. */
const MAX_PIECE = 3000;

const ASSIGNED_TO = /([\w.-]+)(["']?[ \t]*[=:]>?[ \t]*["']?)$/;
const URL_USER = /:\/\/[^\s:/]*:$/;

const anyOf = (texts: string[]): RegExp =>
  new RegExp(
    texts
      .sort((a, b) => b.length - a.length)
      .map(escapeRegExp)
      .join('|'),
    'g',
  );

export class KnownValues {
  /** Each form of each value, with its name. */
  readonly plain = new Map<string, string>();
  /** The same in Base64. A stream does not wait for these, or it would hold back nearly every last letter. */
  readonly #encoded = new Map<string, string>();
  /** Values that read as words, with their names. They are secret only where they are assigned. */
  readonly words = new Map<string, string[]>();
  #pattern: RegExp | undefined;
  #wordPattern: RegExp | undefined;

  add(name: string, value: string): void {
    for (const piece of inPieces(value)) {
      if (this.plain.has(piece)) continue;
      const forms = [piece, JSON.stringify(piece).slice(1, -1), encodeURIComponent(piece.toWellFormed())];
      // A command that prints a file in Windows-1252 is read as UTF-8.
      if (/[\x80-\xff]/.test(piece)) forms.push(Buffer.from(piece, 'latin1').toString());
      for (const form of forms) this.plain.set(form, name);
      for (const form of base64Forms(piece)) this.#encoded.set(form, `${name}-base64`);
      this.#pattern = undefined;
    }
  }

  addWord(name: string, word: string): void {
    const names = this.words.get(word) ?? [];
    if (!names.length) this.#wordPattern = undefined;
    if (!names.includes(name)) this.words.set(word, [...names, name]);
  }

  find(text: string): Found[] {
    if (!this.plain.size) return [];
    this.#pattern ??= anyOf([...this.plain.keys(), ...this.#encoded.keys()]);
    return Array.from(text.matchAll(this.#pattern), ({ 0: value, index: start }) => ({
      name: this.plain.get(value) ?? this.#encoded.get(value) ?? '',
      value,
      start,
    }));
  }

  findWords(text: string): Found[] {
    if (!this.words.size) return [];
    this.#wordPattern ??= anyOf([...this.words.keys()]);
    return [...text.matchAll(this.#wordPattern)].flatMap(({ 0: value, index: start }) => {
      const names = this.words.get(value) ?? [];
      const before = text.slice(Math.max(0, start - 100), start);
      const after = text[start + value.length] ?? '';
      if (/[\w/(-]/.test(after) || !/[=:>"' \t]$/.test(before)) return [];
      if (after === '@' && URL_USER.test(before)) return { name: names[0] ?? '', value, start };
      const [, name = '', sign] = ASSIGNED_TO.exec(before) ?? [];
      const kind = kindOf(name);
      // `STORAGE_KEY = 'access_token'` in code is the code's own constant.
      if (names.includes(name) && (kind === 'secret' || /^=\S?$/.test(sign ?? ''))) return { name, value, start };
      return kind === 'password' ? { name: names[0] ?? name, value, start } : [];
    });
  }
}

/** They are of like length, so that none is too short to tell from other text. */
function inPieces(line: string): string[] {
  const count = Math.ceil(line.length / MAX_PIECE);
  const cut = (index: number): number => Math.floor((index * line.length) / count);
  return Array.from({ length: count }, (_, index) => line.slice(cut(index), cut(index + 1)));
}

/** The characters that a value alone decides inside a longer Base64 text, at each of its three alignments. */
function base64Forms(value: string): string[] {
  return [0, 1, 2]
    .map((shift) => {
      const bytes = Buffer.from(' '.repeat(shift) + value);
      return bytes.toString('base64').slice(Math.ceil((shift * 4) / 3), Math.floor((bytes.length * 4) / 3));
    })
    .filter((form) => form.length >= MIN_ENCODED);
}
