import type { MarkedToken, Token, Tokens } from 'marked';
import { hang, widthOf, wrapProse } from '../../terminal/layout.ts';
import { bold, colour, type Paint } from '../../terminal/style.ts';
import { highlighter } from '../code/highlight.ts';
import { renderInline } from './inline.ts';
import { lex } from './lexer.ts';
import { renderTable } from './table.ts';

/** Stands for a space in inline code while a line is wrapped, so that a command is never broken. */
const GLUE = '\u00a0';
/** Starts a row of code, which no list indents, so that it copies as it is. Inert text holds none. */
const FLUSH = '\0';

export const fenceTop = (info = ''): string => colour.muted(`┌─ ${info}`.trim());
export const fenceBottom = (): string => colour.muted('└─');
export const fencePainter = (info = ''): Paint => highlighter(info.match(/^[\w+#.-]*/)?.[0] ?? '');

export const renderBlocks = (tokens: Token[], columns: number): string[] => rowsOf(tokens, columns).map(unflushed);

const unflushed = (row: string): string => (row.startsWith(FLUSH) ? row.slice(1) : row);

/** A run of blank lines becomes one, and only between other lines. */
function rowsOf(tokens: Token[], columns: number): string[] {
  const rows: string[] = [];
  let gap = false;
  for (const token of tokens as MarkedToken[]) {
    const own = blockRows(token, columns);
    if (own.length && gap && rows.length) rows.push('');
    for (const row of own) rows.push(row);
    gap = token.type === 'space' || endsInGap(token.raw);
  }
  return rows;
}

const endsInGap = (raw: string): boolean => /\n[ \t]*\n$/.test(raw.slice(-40));

function blockRows(token: MarkedToken, columns: number): string[] {
  switch (token.type) {
    case 'heading':
      return flow(token.tokens, columns).map((row) => bold(token.depth < 3 ? colour.accent(row) : row));
    case 'hr':
      return [colour.muted('─'.repeat(Math.min(columns, 40)))];
    case 'code': {
      if (token.codeBlockStyle === 'indented') return token.raw.trimEnd().split('\n');
      const lines = token.text ? token.text.split('\n').map(fencePainter(token.lang)) : [];
      return [fenceTop(token.lang), ...lines, fenceBottom()].map((row) => FLUSH + row);
    }
    case 'blockquote':
      return rowsOf(token.tokens, Math.max(10, columns - 2)).map((row) => colour.muted('│ ') + unflushed(row));
    case 'list':
      return token.items.flatMap((item, index) => [
        ...(endsInGap(token.items[index - 1]?.raw ?? '') ? [''] : []),
        ...itemRows(item, columns),
      ]);
    case 'table': {
      // A bar in inline code divides nothing, whether or not it was escaped.
      const [table] = lex(token.raw.replace(/`(?! ?\| )[^`\n]+`/g, (code) => code.replace(/(?<!\\)\|/g, '\\|')));
      return renderTable(table?.type === 'table' ? table : token, columns);
    }
    case 'paragraph':
    case 'text':
      return flow(token.tokens ?? [token], columns);
    default:
      return [];
  }
}

function itemRows({ raw, task, checked, tokens }: Tokens.ListItem, columns: number): string[] {
  const sign = task ? (checked ? '✓' : '○') : (raw.match(/^\s*(\d+[.)])/)?.[1] ?? '•');
  const lead = `${colour.muted(sign)} `;
  const rows = rowsOf(tokens, Math.max(10, columns - widthOf(lead)));
  if (!rows.length || rows[0]?.startsWith(FLUSH)) rows.unshift('');
  return hang(lead, rows).map((row, y) => (y && (!rows[y] || rows[y].startsWith(FLUSH)) ? (rows[y] ?? '') : row));
}

/** A line of the source stays a line. */
function flow(tokens: Token[], columns: number): string[] {
  const lines = renderInline(tokens).split('\n');
  if (lines.every((line) => widthOf(line) <= columns)) return lines;
  const glued = renderInline(tokens, (code) => colour.accent(code.replaceAll(' ', GLUE)));
  return wrapProse(glued, columns).map((row) => row.replaceAll(GLUE, ' '));
}
