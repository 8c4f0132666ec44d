import type { Key } from '../../terminal/keys.ts';
import { clamp } from '../../terminal/layout.ts';
import { type Draft, EMPTY_DRAFT, expand } from '../../tui/editor/draft.ts';
import { edit } from '../../tui/editor/edit.ts';
import type { Entry, Lines } from '../listing.ts';

export type Row = Entry & { costUsd: number | null; lines?: Lines };

export interface Board {
  rows: Row[];
  /** By id, so that a key reaches the job that was looked at, however the order changes. */
  selected?: string;
  /** A line that is being typed: a message for the job `to`, or else a new job's task. */
  field?: { draft: Draft; to?: Row };
  /** Waits for a `y`. */
  confirm?: { text: string; errand: Errand };
  message?: { text: string; isError?: boolean };
}

export type Errand =
  | { type: 'quit' }
  | { type: 'start'; text: string }
  | { type: 'send'; text: string; id: string }
  | { type: 'attach' | 'answer' | 'review' | 'merge' | 'resolve' | 'stop' | 'drop' | 'force_drop'; id: string };

const ON_SELECTED = { enter: 'attach', r: 'review', m: 'merge', x: 'stop', d: 'drop' } as const;

export function withRows(board: Board, rows: Row[]): Board {
  const before = board.rows.findIndex(({ id }) => id === board.selected);
  const row = rows.find(({ id }) => id === board.selected) ?? rows[clamp(before, 0, rows.length - 1)];
  return { ...board, rows, selected: row?.id };
}

export function onKey(before: Board, key: Key, columns: number): [Board, Errand?] {
  const { field, confirm, message: _, ...board } = before;
  const name = key.name === 'text' ? (key.text as string) : key.name;
  if (confirm) return [board, name.toLowerCase() === 'y' ? confirm.errand : undefined];
  if (field) {
    if (key.name === 'escape' || key.name === 'ctrl+c') return [board];
    if (key.name !== 'enter')
      return [{ ...board, field: { ...field, draft: edit(field.draft, key, columns) ?? field.draft } }];
    const text = expand(field.draft).text.trim();
    if (!text) return [board];
    return [board, field.to ? { type: 'send', text, id: field.to.id } : { type: 'start', text }];
  }

  const index = board.rows.findIndex(({ id }) => id === board.selected);
  const row = board.rows[index];
  const step = { up: -1, k: -1, wheelup: -1, down: 1, j: 1, wheeldown: 1 }[name];
  if (step) return [{ ...board, selected: board.rows[clamp(index + step, 0, board.rows.length - 1)]?.id }];
  if (['q', 'escape', 'ctrl+c', 'ctrl+d'].includes(name)) return [board, { type: 'quit' }];
  if (name === 'n') return [{ ...board, field: { draft: EMPTY_DRAFT } }];
  if (!row) return [board];
  if (name === 's') return [{ ...board, field: { draft: EMPTY_DRAFT, to: row } }];
  if (name === 'a') {
    const waiting = [row, ...board.rows].find(({ state }) => state === 'waiting');
    return waiting
      ? [board, { type: 'answer', id: waiting.id }]
      : [{ ...board, message: { text: 'No job needs you.' } }];
  }
  const type = Object.hasOwn(ON_SELECTED, name) && ON_SELECTED[name as keyof typeof ON_SELECTED];
  return [board, type ? { type, id: row.id } : undefined];
}
