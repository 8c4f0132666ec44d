import { startOf } from './clip.ts';

export interface PageRequest {
  firstLine: number;
  /** Where to start in the first line, from 1. */
  column: number;
  maxLines: number;
  maxCharacters: number;
}

export interface Page {
  lines: string[];
  /** The characters of the file that the page covers. */
  from: number;
  to: number | 'end';
  /** Where the next page starts. */
  next?: { line: number; column: number };
  /** How many lines were passed, which at the end of the file is all of them. */
  linesPassed: number;
}

/** A line that fills a page by itself is data or minified code, of which a sample is enough. */
const SHARE_FOR_OVERLONG_LINE = 0.25;
const LINE_NUMBER_WIDTH = 6;

/** Cuts a page out of a text that arrives in chunks. It holds no more than a chunk and the page. */
export async function pageOf(chunks: AsyncIterable<string> | string[], request: PageRequest): Promise<Page> {
  const { firstLine, column, maxLines, maxCharacters } = request;
  const lines: string[] = [];
  let room = maxCharacters;
  let line = 1;
  let text = '';
  let lineStart = 0;
  let position = 0;
  let from: number | undefined;
  const endAt = (to: number, nextColumn: number): Page => ({
    lines,
    from: from ?? to,
    to,
    next: { line, column: nextColumn },
    linesPassed: line - 1,
  });

  for await (const chunk of chunks) {
    for (let index = 0; index < chunk.length; ) {
      if (lines.length === maxLines) return endAt(lineStart, 1);
      const newline = chunk.indexOf('\n', index);
      const end = newline < 0 ? chunk.length : newline;
      if (line >= firstLine) {
        from ??= lineStart + column - 1;
        text += chunk.slice(index + Math.max(0, from - position), end);
      }
      if (text.length > room) {
        if (lines.length) return endAt(lineStart, 1);
        const sample = startOf(text, maxCharacters * SHARE_FOR_OVERLONG_LINE);
        lines.push(sample);
        return endAt((from ?? 0) + sample.length, column + sample.length);
      }
      position += end - index;
      index = end + 1;
      if (newline < 0) break;
      if (line >= firstLine) {
        lines.push(text.replace(/\r$/, ''));
        room -= text.length + LINE_NUMBER_WIDTH;
      }
      text = '';
      line++;
      lineStart = ++position;
    }
  }
  const unended = position > lineStart;
  if (unended && line >= firstLine) lines.push(text);
  return { lines, from: from ?? position, to: 'end', linesPassed: unended ? line : line - 1 };
}
