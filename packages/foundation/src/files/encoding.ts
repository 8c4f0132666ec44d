import { isUtf8 } from 'node:buffer';

/** `latin1` stands for any other encoding: it maps each byte to one character and back, so nothing is guessed or lost. */
export interface Encoding {
  charset: 'utf8' | 'utf16le' | 'latin1';
  mark: Buffer;
  bigEndian?: boolean;
}

export const PLAIN_UTF8: Encoding = { charset: 'utf8', mark: Buffer.alloc(0) };

const MARKED: Encoding[] = [
  { charset: 'utf8', mark: Buffer.of(0xef, 0xbb, 0xbf) },
  { charset: 'utf16le', mark: Buffer.of(0xff, 0xfe) },
  { charset: 'utf16le', mark: Buffer.of(0xfe, 0xff), bigEndian: true },
];

/** The encoding that the byte-order mark declares; UTF-8 without one. */
export const declaredEncoding = (bytes: Buffer): Encoding =>
  MARKED.find(({ mark }) => mark.equals(bytes.subarray(0, mark.length))) ?? PLAIN_UTF8;

/** `encode` gives exactly the same bytes back. */
export function decode(bytes: Buffer): { text: string; encoding: Encoding } {
  const declared = declaredEncoding(bytes);
  const fits = declared.charset === 'utf8' ? isUtf8(bytes) : bytes.length % 2 === 0;
  const encoding: Encoding = fits ? declared : { charset: 'latin1', mark: declared.mark };
  const body = bytes.subarray(encoding.mark.length);
  return { text: (encoding.bigEndian ? Buffer.from(body).swap16() : body).toString(encoding.charset), encoding };
}

export function encode(text: string, { charset, mark, bigEndian }: Encoding): Buffer {
  const body = Buffer.from(mark.length ? text.replace(/^\uFEFF/, '') : text, charset);
  return Buffer.concat([mark, bigEndian ? body.swap16() : body]);
}
