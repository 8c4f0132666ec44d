import { pad, widthOf, wrapWords } from '../../terminal/layout.ts';
import { bold, colour } from '../../terminal/style.ts';
import { renderInline } from './inline.ts';

const GAP = 3;
const MIN_COLUMN = 8;

/** A bar in inline code divides nothing, whether or not it was escaped. */
function splitAtBars(line: string): string[] {
  const parts = [''];
  for (const [token] of line.matchAll(/\\.|(?<!`)(`+)(?!`)(?! ?\| ).*?(?<!`)\1(?!`)|[^\\`|]+|./g)) {
    if (token === '|') parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts;
}

const cellsOf = (line: string): string[] =>
  splitAtBars(line.trim().replace(/^\||(?<!\\)\|$/g, '')).map((cell) => cell.trim().replaceAll('\\|', '|'));

export const isTableRow = (line: string): boolean => line.includes('|') && splitAtBars(line).length > 1;

/** The row under the titles, which makes them a table. */
export const isTableRule = (line: string): boolean => cellsOf(line).every((cell) => /^:?-+:?$/.test(cell));

const renderCell = (cell: string): string => renderInline(cell.replace(/(?<!`)<br ?\/?>/gi, '\n'));

/** Cells wrap to fit, and where columns cannot, each row becomes a list of fields. */
export function renderTable(lines: string[], columns: number): string[] {
  const [head = [], aligns = [], ...body] = lines.map(cellsOf);
  const titles = head.map((cell) => bold(renderInline(cell)));
  const rows = body.map((cells) => cells.map(renderCell));
  const count = rows.reduce((most, cells) => Math.max(most, cells.length), titles.length);
  const natural = Array.from({ length: count }, (_, column) =>
    [titles, ...rows].reduce(
      (most, cells) => Math.max(most, ...(cells[column] ?? '').split('\n').map((row) => widthOf(row))),
      1,
    ),
  );

  const widths = fit(natural, columns - GAP * (count - 1));
  if (!widths) {
    const fields = (cells: string[]): string[] =>
      cells.flatMap((cell, i) => wrapWords(`${titles[i] ?? ''}: ${cell}`, columns));
    if (!rows.length) return titles;
    return rows.flatMap((cells, index) => (index ? ['', ...fields(cells)] : fields(cells)));
  }

  const draw = (cells: string[]): string[] => {
    const wrapped = widths.map((width, column) => wrapWords(cells[column] ?? '', width));
    return Array.from({ length: Math.max(...wrapped.map((cell) => cell.length)) }, (_, y) =>
      widths
        .map((width, column) => align(wrapped[column]?.[y] ?? '', width, aligns[column]))
        .join(colour.muted(' │ '))
        .trimEnd(),
    );
  };
  return [...draw(titles), colour.muted(widths.map((width) => '─'.repeat(width)).join('─┼─')), ...rows.flatMap(draw)];
}

/** Narrows the widest columns first. */
function fit(natural: number[], room: number): number[] | undefined {
  for (let cap = room; cap >= MIN_COLUMN; cap--) {
    const widths = natural.map((width) => Math.min(width, cap));
    if (widths.reduce((sum, width) => sum + width) <= room) return widths;
  }
  return undefined;
}

function align(text: string, width: number, rule = ''): string {
  if (!rule.endsWith(':')) return pad(text, width);
  const spare = Math.max(0, width - widthOf(text));
  return pad(' '.repeat(rule.startsWith(':') ? spare >> 1 : spare) + text, width);
}
