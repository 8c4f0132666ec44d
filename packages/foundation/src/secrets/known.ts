// The values that are secret wherever they occur, and the forms that programs give them.
import type { Found } from './assignments.ts';
import { kindOf } from './names.ts';
import { TextSet } from './text-set.ts';

/** A shorter form would turn up in other data by chance. */
const MIN_ENCODED = 9;
/** A stream holds back only so much, and a tool may clip a long line. */
const MAX_PIECE = 3000;

const ASSIGNED_TO = /([\w.-]+)(["']?[ \t]*[=:]>?[ \t]*["']?)$/;
const URL_USER = /:\/\/[^\s:/]*:$/;

export class KnownValues {
  readonly #values = new TextSet();
  /** Values that read as words. They are secret only where they are assigned. */
  readonly #words = new TextSet();
  /** Each word with each of its names, as `NAME=word`. */
  readonly #assigned = new Set<string>();
  /** What a stream waits for. Base64 is left out, or it would hold back nearly every last letter. */
  readonly plain = new Set<string>();

  add(name: string, value: string): void {
    for (const piece of inPieces(value)) {
      if (this.plain.has(piece)) continue;
      const forms = [piece, JSON.stringify(piece).slice(1, -1), encodeURIComponent(piece.toWellFormed())];
      // A command that prints a file in Windows-1252 is read as UTF-8.
      if (/[\x80-\xff]/.test(piece)) forms.push(Buffer.from(piece, 'latin1').toString());
      for (const form of forms) {
        this.plain.add(form);
        this.#values.add(form, name);
      }
      for (const form of base64Forms(piece)) this.#values.add(form, `${name}-base64`);
    }
  }

  addWord(name: string, word: string): void {
    this.#words.add(word, name);
    this.#assigned.add(`${name}=${word}`);
  }

  words(): Iterable<string> {
    return this.#words.names.keys();
  }

  find(text: string): Found[] {
    return this.#values.find(text);
  }

  findWords(text: string): Found[] {
    return this.#words.find(text).filter(({ value, start }) => {
      const before = text.slice(Math.max(0, start - 100), start);
      const after = text[start + value.length] ?? '';
      if (/[\w/(-]/.test(after) || !/[=:>"' \t]$/.test(before)) return false;
      if (after === '@' && URL_USER.test(before)) return true;
      const [, name = '', sign = ''] = ASSIGNED_TO.exec(before) ?? [];
      const kind = kindOf(name);
      // `STORAGE_KEY = 'access_token'` in code is the code's own constant.
      const byOwnName = this.#assigned.has(`${name}=${value}`) && (kind === 'secret' || /^=\S?$/.test(sign));
      return byOwnName || kind === 'password';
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
