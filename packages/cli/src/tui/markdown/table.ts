import { pad, widthOf, wrapWords } from '../../terminal/layout.ts';
import { bold, colour } from '../../terminal/style.ts';
import { renderInline } from './inline.ts';

const GAP = 3;
const MIN_COLUMN = 8;

const cellsOf = (line: string): string[] =>
  line
    .trim()
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim().replaceAll('\\|', '|'));

/** Lines that start with a bar. Cells wrap to fit, and where columns cannot, each row becomes a list of fields. */
export function renderTable(lines: string[], columns: number): string[] {
  const [head = [], aligns = [], ...body] = lines.map(cellsOf);
  if (!aligns.length || !aligns.every((cell) => /^:?-+:?$/.test(cell))) return lines.map((line) => renderInline(line));
  const titles = head.map((cell) => bold(renderInline(cell)));
  const rows = body.map((cells) => cells.map((cell) => renderInline(cell)));
  const count = rows.reduce((most, cells) => Math.max(most, cells.length), titles.length);
  const natural = Array.from({ length: count }, (_, column) =>
    [titles, ...rows].reduce((most, cells) => Math.max(most, widthOf(cells[column] ?? '')), 1),
  );

  const widths = fit(natural, columns - GAP * (count - 1));
  if (!widths) {
    const fields = (cells: string[]): string[] =>
      cells.flatMap((cell, i) => wrapWords(`${titles[i] ?? ''}: ${cell}`, columns));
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
