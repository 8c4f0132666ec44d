import { type ReactNode, use } from 'react';
import { oneLine } from '../../terminal/inert.ts';
import { clamp, hang, pad, truncate, widthOf } from '../../terminal/layout.ts';
import { bold, colour } from '../../terminal/style.ts';
import { isShortList, type Option, optionRows } from '../state/dialog-layout.ts';
import { Rows, Surface } from './parts.tsx';

interface ListProps {
  options: Option[];
  /** Absent while the keys are elsewhere. */
  selected?: number;
  maxRows: number;
}

/** The one list: commands, files, permission answers and every picker. */
export function List({ options, selected, maxRows }: ListProps): ReactNode {
  const { columns } = use(Surface);
  const marked = (rows: string[], index: number): string[] =>
    index === selected ? hang('› ', rows).map((row) => bold(colour.accent(row))) : hang('  ', rows);
  if (!options.length) return <Rows rows={[colour.muted('  Nothing matches')]} />;
  if (isShortList(options))
    return <Rows rows={options.flatMap((option, index) => marked(optionRows(option, columns), index))} />;

  const scrolls = options.length > maxRows;
  const height = scrolls ? Math.max(1, maxRows - 1) : options.length;
  const top = clamp((selected ?? 0) - (height >> 1), 0, options.length - height);
  const shown = options.slice(top, top + height);
  const labels = shown.map(({ digit, label }) => (digit ? `${digit}. ` : '') + oneLine(label));
  const labelWidth = Math.min(Math.max(...labels.map((label) => widthOf(label))), Math.floor(columns * 0.6));
  const rows = shown.flatMap(({ detail }, index) => {
    const label = labels[index] ?? '';
    if (!detail) return marked([label], top + index);
    return `${marked([pad(truncate(label, labelWidth), labelWidth)], top + index)[0]}  ${colour.muted(oneLine(detail))}`;
  });
  return <Rows rows={scrolls ? [...rows, colour.muted(`  ${(selected ?? 0) + 1} of ${options.length}`)] : rows} />;
}
