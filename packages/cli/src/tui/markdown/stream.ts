import type { MarkedToken } from 'marked';
import { inert } from '../../terminal/inert.ts';
import { wrapProse } from '../../terminal/layout.ts';
import type { Paint } from '../../terminal/style.ts';
import { fenceBottom, fencePainter, fenceTop, renderBlocks } from './blocks.ts';
import { lex } from './lexer.ts';

const PREVIEW_CHARACTERS = 4000;
const PREVIEW_LINES = 60;
/** Searching for an unclosed span is quadratic, and a line this long is data rather than prose. */
const MAX_LINE = 10_000;
/** A block that has grown this long is lexed again only at a line that could end it. */
const LONG_BLOCK = 30;
const ITEM = /^(?:[-*+]|\d{1,9}[.)]) /;

/** Renders Markdown as it arrives. A row is handed out once no later text can change it. */
export class MarkdownStream {
  #partial = '';
  /** The lines of the block that is still open. */
  #held: string[] = [];
  #fence: { closer: RegExp; indent: RegExp; paint: Paint } | undefined;
  /** The last block of the held lines. */
  #lexed: MarkedToken | undefined;
  #started = false;
  #gap = false;

  /** Returns the rows that `text` finishes. */
  push(text: string, columns: number): string[] {
    const lines = text.split('\n');
    lines[0] = this.#partial + lines[0];
    this.#partial = lines.pop() ?? '';
    return lines.flatMap((line) => this.#line(inert(line), columns));
  }

  end(columns: number): string[] {
    return [...(this.#partial ? this.push('\n', columns) : []), ...this.#flush(columns)];
  }

  /** How the unfinished part looks so far. */
  preview(columns: number): string[] {
    const partial = inert(this.#partial.slice(-PREVIEW_CHARACTERS));
    if (this.#fence) return partial ? [partial] : [];
    const held = this.#held;
    const lines = held.length > PREVIEW_LINES ? [...held.slice(0, 2), ...held.slice(2 - PREVIEW_LINES)] : held;
    // Half of a fence, a rule or a table's row would flicker.
    const source = [...lines, /^\s*(?:[|`].*|[-=]*)$/.test(partial) && !/^`[^`]/.test(partial) ? '' : partial].join(
      '\n',
    );
    const rows = source.trim() ? renderBlocks(lex(source), columns) : [];
    return this.#gap && rows.length ? ['', ...rows] : rows;
  }

  #line(line: string, columns: number): string[] {
    if (this.#fence) {
      const { closer, indent, paint } = this.#fence;
      if (!closer.test(line)) return [paint(line.replace(indent, ''))];
      this.#fence = undefined;
      return [fenceBottom()];
    }
    if (line.length > MAX_LINE) return [...this.#flush(columns), ...this.#spaced(wrapProse(line, columns))];
    if (!this.#held.length && !line.trim()) {
      this.#gap = this.#started;
      return [];
    }
    // Most blocks end in a way that needs no second lexing.
    const lexed = this.#lexed;
    if (lexed?.type === 'list' && (this.#held.at(-1)?.trim() ? ITEM : /^\S/).test(line))
      return [...this.#release(0, columns, [lexed]), ...this.#line(line, columns)];
    this.#held.push(line);
    if (!line.trim() && lexed?.type === 'paragraph') return this.#release(0, columns, [lexed]);
    if (!line.trim() && lexed?.type === 'list') return [];
    this.#lexed = undefined;
    if (this.#held.length > LONG_BLOCK && /^(?:[\s>]|$)|\|/.test(line)) return [];

    const tokens = lex(`${this.#held.join('\n')}\n`);
    const last = tokens.findLast(({ type }) => type !== 'space') as MarkedToken;
    const open = this.#openLines(last, line);
    const rows = this.#release(open, columns, open ? tokens.slice(0, tokens.indexOf(last)) : tokens);
    this.#lexed = last;
    const [, indent = '', marker] = (last.type === 'code' && line.match(/^( {0,3})(`{3,}|~{3,})/)) || [];
    if (!marker || last.type !== 'code') return rows;
    // Code goes out line by line, however long its block is.
    this.#held = [];
    this.#fence = {
      closer: new RegExp(`^ {0,3}${marker}+\\s*$`),
      indent: new RegExp(`^ {0,${indent.length}}`),
      paint: fencePainter(last.lang),
    };
    return [...rows, ...this.#spaced([fenceTop(last.lang)])];
  }

  /** How many of the held lines, from the end, later text could still change. */
  #openLines(last: MarkedToken, line: string): number {
    const blanks = this.#held.length - 1 - this.#held.findLastIndex((held) => held.trim());
    const linesOf = (raw: string): number => raw.trimEnd().split('\n').length + blanks;
    if (last.type === 'list') return linesOf(last.items.at(-1)?.raw ?? '');
    if (last.type === 'heading' || last.type === 'hr' || (!line.trim() && last.type !== 'code')) return 0;
    if (last.type !== 'paragraph') return linesOf(last.raw);
    // The last line may be a table's head, and a span may cross from the line before it.
    const unclosed = last.tokens.some(({ type, raw }) => type === 'text' && /[*`[~]|(?<!\w)_/.test(raw));
    const crosses = last.tokens.some(({ type, raw }) => type !== 'text' && raw.includes('\n'));
    return (unclosed || crosses || /^\s/.test(line)) && this.#held.length < LONG_BLOCK ? linesOf(last.raw) : 1;
  }

  /** Renders all but the last `open` lines. `known` spares a second lexing if it covers just those. */
  #release(open: number, columns: number, known: MarkedToken[] = []): string[] {
    this.#lexed = undefined;
    const lines = this.#held.splice(0, this.#held.length - open);
    if (!lines.length) return [];
    const source = `${lines.join('\n')}\n`;
    const tokens = known.reduce((text, { raw }) => text + raw, '').trimEnd() === source.trimEnd() ? known : lex(source);
    const rows = this.#spaced(renderBlocks(tokens, columns));
    this.#gap = !lines.at(-1)?.trim();
    return rows;
  }

  #flush(columns: number): string[] {
    return this.#release(0, columns);
  }

  #spaced(rows: string[]): string[] {
    const spaced = this.#gap ? ['', ...rows] : rows;
    this.#started = true;
    this.#gap = false;
    return spaced;
  }
}

export function renderMarkdown(text: string, columns: number): string[] {
  const stream = new MarkdownStream();
  return [...stream.push(text, columns), ...stream.end(columns)];
}
