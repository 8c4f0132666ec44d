import type { Key } from '../../terminal/keys.ts';
import { actionOf } from '../bindings.ts';
import { EMPTY_DRAFT, rewrite } from '../editor/draft.ts';
import type { State } from './state.ts';

/** A recalled command must not open the menu, which would take the next arrow key. */
const NO_MENU = { index: 0, closed: true };

export function recall(state: State, step: 1 | -1): State {
  const { history } = state;
  const { index: from, draft } = state.recall ?? { index: history.length, draft: state.draft };
  let index = from + step;
  while (history[index] !== undefined && history[index] === history[from]) index += step;
  const entry = history[index];
  if (entry !== undefined)
    return { ...state, draft: rewrite(EMPTY_DRAFT, entry), recall: { index, draft }, menu: NO_MENU };
  return step > 0 ? { ...state, draft, recall: undefined } : state;
}

/** Newest first. */
function matches(history: string[], query: string): string[] {
  const wanted = query.toLowerCase();
  return [...new Set(history.filter((entry) => entry.toLowerCase().includes(wanted)).reverse())];
}

export const found = ({ history, search }: State): string | undefined =>
  search && matches(history, search.query)[search.skip];

export function onSearchKey(state: State, search: NonNullable<State['search']>, { name, text = '' }: Key): State {
  const { query, skip } = search;
  switch (actionOf(name) === 'history' ? 'up' : name) {
    case 'text':
    case 'paste':
      return { ...state, search: { query: query + text, skip: 0 } };
    case 'backspace':
      return { ...state, search: { query: [...query].slice(0, -1).join(''), skip: 0 } };
    case 'up':
      return skip + 1 < matches(state.history, query).length ? { ...state, search: { query, skip: skip + 1 } } : state;
    case 'down':
      return { ...state, search: { query, skip: Math.max(0, skip - 1) } };
    case 'escape':
    case 'ctrl+c':
    case 'ctrl+g':
      return { ...state, search: undefined };
    default: {
      const entry = found(state);
      return { ...state, search: undefined, menu: NO_MENU, draft: entry ? rewrite(state.draft, entry) : state.draft };
    }
  }
}
