// Node garbles a name that is not UTF-8. Here each of its high bytes becomes a private-use character, so that it can be
// handled and stored as text, and turned back for the file system.
import { isUtf8 } from 'node:buffer';
import { readdirSync } from 'node:fs';

const FIRST = 0x10fe00;
const STAND_IN = /([\u{10fe80}-\u{10feff}])/u;

export const isRaw = (path: string): boolean => path.includes('\udbff') && STAND_IN.test(path);

export const isInDoubt = (name: string): boolean => name.includes('\uFFFD') || isRaw(name);

function nameFrom(latin1: string): string {
  const bytes = Buffer.from(latin1, 'latin1');
  if (isUtf8(bytes) && !isRaw(`${bytes}`)) return `${bytes}`;
  return latin1.replace(/[\x80-\xff]/g, (byte) => String.fromCodePoint(FIRST + byte.charCodeAt(0)));
}

/** One path, or git's records of many. */
export const pathFrom = (bytes: Buffer): string =>
  bytes.toString('latin1').replace(/[^/\0]+/g, (name) => (/[\x80-\xff]/.test(name) ? nameFrom(name) : name));

export function onDisk(path: string): string | Buffer {
  if (!isRaw(path)) return path;
  const parts = path.split(STAND_IN);
  return Buffer.concat(
    parts.map((part, i) => (i % 2 ? Buffer.of((part.codePointAt(0) ?? 0) - FIRST) : Buffer.from(part))),
  );
}

export function namesIn(folder: string): string[] {
  const names = readdirSync(onDisk(folder));
  return names.some(isInDoubt) ? readdirSync(onDisk(folder), 'buffer').map(pathFrom) : names;
}
