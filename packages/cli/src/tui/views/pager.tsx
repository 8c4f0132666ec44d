import type { ReactNode } from 'react';
import { inert, oneLine } from '../../terminal/inert.ts';
import { widthOf } from '../../terminal/layout.ts';
import { colour, inverse, underline } from '../../terminal/style.ts';
import { pageRows } from '../state/pager.ts';
import type { Pager, State } from '../state/state.ts';
import { Placed, Rows } from './parts.tsx';

export function PagerView({ pager, state }: { pager: Pager; state: State }): ReactNode {
  const { rows, top, query, typing, matches, match } = pager;
  const height = pageRows(state.size);
  const page = Array.from({ length: height }, (_, y) => {
    const row = rows[top + y] ?? '';
    return matches.includes(top + y) ? markMatch(inert(row), query, matches[match] === top + y) : row;
  });
  const typed = `/${oneLine(query)}`;
  const tally = matches.length ? `${match + 1} of ${matches.length}` : 'no match';
  const keys = query
    ? `${typed}  ${colour.muted(`${tally}${typing ? '' : ' · n older · N newer · q close'}`)}`
    : colour.accent(`Transcript ${Math.min(rows.length, top + height)}/${rows.length}`) +
      colour.muted(' · / search · q close');
  const waiting = state.dialogs.length ? colour.warn(' · a question waits') : '';
  return (
    <>
      <Rows rows={page} />
      <Placed
        rows={[typing && !query ? typed : keys + waiting]}
        at={typing ? { x: widthOf(typed), y: 0 } : undefined}
      />
    </>
  );
}

function markMatch(row: string, query: string, current: boolean): string {
  const start = row.toLowerCase().indexOf(query.toLowerCase());
  const words = row.slice(start, start + query.length);
  return (
    row.slice(0, start) + colour.warn(current ? inverse(words) : underline(words)) + row.slice(start + query.length)
  );
}
