// The pieces that the views are built from. Rows arrive cut to the window's width, so Ink never wraps them.
import { Box, type DOMElement, measureElement, Text } from 'ink';
import { createContext, type ReactNode, use, useLayoutEffect, useRef } from 'react';
import { clamp, expandTabs, hang, truncate, widthOf } from '../../terminal/layout.ts';
import type { Point } from '../../terminal/screen.ts';
import { colour, type Paint } from '../../terminal/style.ts';
import { CHIP, type Draft } from '../editor/draft.ts';
import { pointOf, rowsOf } from '../editor/rows.ts';
import { draftColumns } from '../state/state.ts';

export const Surface = createContext({ columns: 80, placeCursor(_point: Point): void {}, runOn: [] as number[] });

export function Rows({ rows }: { rows: string[] }): ReactNode {
  const { columns } = use(Surface);
  return rows.length > 0 && <Text>{rows.map((row) => truncate(row, columns) || ' ').join('\n')}</Text>;
}

export function Rule({ label, paint = colour.muted }: { label?: string; paint?: Paint }): ReactNode {
  const { columns } = use(Surface);
  const start = label ? `${paint('──')} ${truncate(label, columns - 6)} ` : '';
  return <Rows rows={[start + paint('─'.repeat(Math.max(0, columns - widthOf(start))))]} />;
}

interface PlacedProps {
  rows: string[];
  /** Where the terminal's own cursor goes, so that an input method composes in place. */
  at?: Point;
  /** The rows that run on into the next. */
  runOn?: number[];
}

/** Rows that the `Screen` must know more of than their text. */
export function Placed({ rows, at, runOn = [] }: PlacedProps): ReactNode {
  const surface = use(Surface);
  const box = useRef<DOMElement>(null);
  useLayoutEffect(() => {
    if (!box.current) return;
    const { y } = measureElement(box.current);
    if (at) surface.placeCursor({ x: at.x, y: y + at.y });
    surface.runOn.push(...runOn.map((row) => y + row));
  });
  return (
    <Box ref={box}>
      <Rows rows={rows} />
    </Box>
  );
}

interface FieldProps {
  draft: Pick<Draft, 'text' | 'cursor'>;
  maxRows: number;
  /** Dim words after the text. */
  ghost?: string;
}

export function Field({ draft: { text, cursor }, maxRows, ghost = '' }: FieldProps): ReactNode {
  const { columns } = use(Surface);
  const rows = rowsOf(text, draftColumns({ columns }));
  const { x, y } = pointOf(text, rows, cursor);
  const top = clamp(y - (maxRows >> 1), 0, rows.length - maxRows);
  const shown = rows
    .slice(top, top + maxRows)
    .map(({ start, end }) => expandTabs(text.slice(start, end)).replace(CHIP, colour.accent));
  shown[shown.length - 1] += colour.muted(ghost);
  return <Placed rows={hang(top ? colour.muted('↑ ') : colour.accent('> '), shown)} at={{ x: x + 2, y: y - top }} />;
}
