import type { Tokens } from 'marked';
import { pad, widthOf, wrapWords } from '../../terminal/layout.ts';
import { bold, colour } from '../../terminal/style.ts';
import { renderInline } from './inline.ts';

const GAP = 3;
const MIN_COLUMN = 8;

/** Cells wrap to fit, and where columns cannot, each row becomes a list of fields. */
export function renderTable({ header, align: aligns, rows: body }: Tokens.Table, columns: number): string[] {
  const titles = header.map((cell) => bold(renderInline(cell.tokens)));
  const rows = body.map((cells) => cells.map((cell) => renderInline(cell.tokens)));
  const count = titles.length;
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

function align(text: string, width: number, side?: Tokens.TableCell['align']): string {
  if (side !== 'center' && side !== 'right') return pad(text, width);
  const spare = Math.max(0, width - widthOf(text));
  return pad(' '.repeat(side === 'center' ? spare >> 1 : spare) + text, width);
}
