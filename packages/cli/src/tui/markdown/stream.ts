import { inert } from '../../terminal/inert.ts';
import { hang, widthOf, wrapProse } from '../../terminal/layout.ts';
import { bold, colour } from '../../terminal/style.ts';
import { highlighter } from './highlight.ts';
import { renderInline } from './inline.ts';
import { isTableRow, isTableRule, renderTable } from './table.ts';

/** Stands for a space in inline code while a line is wrapped, so that a command is never broken. */
const GLUE = '\u00a0';
const PREVIEW_CHARACTERS = 4000;
const PREVIEW_TABLE_ROWS = 30;

const OPENER = /^(\s*(?:(?:[-*+]|\d+[.)]) +)?)(`{3,}|~{3,})\s*([\w+#-]*)[^`]*$/;

interface Fence {
  closer: RegExp;
  indent: RegExp;
  paint(line: string): string;
}

/** Renders Markdown a line at a time, so that a finished line never changes. Only a table waits for its end. */
export class MarkdownStream {
  #partial = '';
  #fence: Fence | undefined;
  #table: string[] = [];
  #started = false;
  #gap = false;

  /** Returns the lines that `text` finishes. */
  push(text: string, columns: number): string[] {
    const lines = text.split('\n');
    lines[0] = this.#partial + lines[0];
    this.#partial = lines.pop() ?? '';
    return lines.flatMap((line) => this.#line(inert(line), columns));
  }

  end(columns: number): string[] {
    return [...(this.#partial ? this.push('\n', columns) : []), ...this.#closeTable(columns)];
  }

  /** How the unfinished part looks so far. */
  preview(columns: number): string[] {
    const partial = inert(this.#partial.slice(-PREVIEW_CHARACTERS));
    if (this.#fence) return partial ? [partial] : [];
    const table = [...this.#table.slice(0, 2), ...this.#table.slice(2).slice(-PREVIEW_TABLE_ROWS)];
    const lines = renderRows(table, columns);
    if (table.length < 2 && partial.trim() && !/^\s*[|`]+[\w\s|:-]*$/.test(partial))
      lines.push(...renderProse(partial, columns));
    return this.#gap && lines.length ? ['', ...lines] : lines;
  }

  #line(line: string, columns: number): string[] {
    if (this.#fence) {
      const { closer, indent, paint } = this.#fence;
      if (!closer.test(line)) return [paint(line.replace(indent, ''))];
      this.#fence = undefined;
      return [colour.muted('└─')];
    }
    const [, lead = '', marker, language = ''] = line.match(OPENER) ?? [];
    if (!marker && isTableRow(line)) {
      const prose = this.#table.length === 1 && !isTableRule(line) ? this.#closeTable(columns) : [];
      this.#table.push(line);
      return prose;
    }
    const table = this.#closeTable(columns);
    if (!line.trim()) {
      this.#gap = this.#started;
      return table;
    }
    if (!marker) return [...table, ...this.#spaced(renderProse(line, columns))];
    this.#fence = {
      // A fence that is indented further is part of the code, as in a docstring.
      closer: new RegExp(`^\\s{0,${lead.length + 3}}${marker}+\\s*$`),
      indent: new RegExp(`^\\s{0,${lead.length}}`),
      paint: highlighter(language.toLowerCase()),
    };
    const info = line.slice(lead.length + marker.length).trim();
    const item = lead.trim() ? renderProse(lead, columns) : [];
    return [...table, ...this.#spaced([...item, colour.muted(`┌─ ${info}`.trim())])];
  }

  #closeTable(columns: number): string[] {
    return this.#table.length ? this.#spaced(renderRows(this.#table.splice(0), columns)) : [];
  }

  /** A run of blank lines becomes one, and only between other lines. */
  #spaced(lines: string[]): string[] {
    const spaced = this.#gap ? ['', ...lines] : lines;
    this.#started = true;
    this.#gap = false;
    return spaced;
  }
}

export function renderMarkdown(text: string, columns: number): string[] {
  const stream = new MarkdownStream();
  return [...stream.push(text, columns), ...stream.end(columns)];
}

/** One line with a bar is prose, until a rule follows it. */
const renderRows = (lines: string[], columns: number): string[] =>
  lines.length > 1 ? renderTable(lines, columns) : lines.flatMap((line) => renderProse(line, columns));

function renderProse(line: string, columns: number): string[] {
  const [, hashes, heading = ''] = line.match(/^ {0,3}(#{1,6}) +(.*)/) ?? [];
  if (hashes)
    return flow(heading.replace(/ #+ *$/, ''), columns).map((row) =>
      bold(hashes.length < 3 ? colour.accent(row) : row),
    );
  if (/^ {0,3}([-*_])( *\1){2,} *$/.test(line)) return [colour.muted('─'.repeat(Math.min(columns, 40)))];
  const quoted = columns > 10 ? line.match(/^\s*> ?(.*)/)?.[1] : undefined;
  if (quoted !== undefined) return renderProse(quoted, columns - 2).map((row) => colour.muted('│ ') + row);

  const [, indent = '', bullet, box, rest = ''] =
    line.match(/^(\s*)(?:([-*+]|\d{1,9}[.)]) +(\[[ xX]\] )?)?(.*)/s) ?? [];
  const sign = box ? (box === '[ ] ' ? '○' : '✓') : bullet?.replace(/[-*+]/, '•');
  const lead = indent.replaceAll('\t', '    ') + (sign ? `${colour.muted(sign)} ` : '');
  return hang(lead, flow(rest, Math.max(10, columns - widthOf(lead))));
}

function flow(text: string, columns: number): string[] {
  const styled = renderInline(text);
  if (widthOf(styled) <= columns) return [styled];
  const glued = renderInline(text, (code) => colour.accent(code.replaceAll(' ', GLUE)));
  return wrapProse(glued, columns).map((row) => row.replaceAll(GLUE, ' '));
}
