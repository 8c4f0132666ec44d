import { lineChanges, splitLines } from '../diff/index.ts';

export const withLf = (text: string): string => text.replaceAll('\r\n', '\n');

const endOf = (line: string | undefined): string | undefined => line?.match(/\r?\n$/)?.[0];

/** The line end in use at a place in a text. */
export function lineEndAt(text: string, index: number): string {
  const next = text.indexOf('\n', index);
  return text[(next < 0 ? text.lastIndexOf('\n') : next) - 1] === '\r' ? '\r\n' : '\n';
}

/**
 * Carries the change from `asked` to `wanted` over to `actual`, the file's own spelling of the lines of `asked`.
 * Lines that stay keep their bytes, and new ones take the line end of those that they replace.
 */
export function carryOver(
  actual: string,
  asked: string,
  wanted: string,
  lineEnd: string,
  adapt = (line: string): string => line,
): string {
  const own = splitLines(actual);
  let result = '';
  let position = 0;
  for (const { start, end, lines } of lineChanges(splitLines(asked), splitLines(wanted))) {
    result += own.slice(position, start).join('');
    for (const [i, line] of lines.entries()) {
      result += adapt(line).replace('\n', endOf(own[Math.min(start + i, end - 1)]) ?? lineEnd);
    }
    position = end;
  }
  return result + own.slice(position).join('');
}

/** A whole new text with the old one's line ends, which a model never sees. Line ends that are spelled out stand. */
export function keepLineEnds(text: string, old: string): string {
  if (!old.includes('\r\n') || text.includes('\r\n')) return text;
  return carryOver(old, withLf(old), text, lineEndAt(old, 0));
}
