import { inert } from '../../terminal/inert.ts';
import type { Key } from '../../terminal/keys.ts';
import { clamp } from '../../terminal/layout.ts';
import type { Size } from '../../terminal/terminal.ts';
import { actionOf } from '../bindings.ts';
import type { Pager, State } from './state.ts';

const WHEEL_ROWS = 3;

/** The last row of the window is the pager's status line. */
export const pageRows = ({ rows }: Size): number => Math.max(1, rows - 1);

const scrolled = (pager: Pager, top: number, size: Size): Pager => ({
  ...pager,
  top: clamp(top, 0, pager.rows.length - pageRows(size)),
});

/** Opens at the end, or after a resize at about the same place. */
export function openPager({ pager, size }: State, rows: string[]): Pager {
  const share = pager ? pager.top / Math.max(1, pager.rows.length) : 1;
  return scrolled(
    { rows, top: 0, query: '', typing: false, matches: [], match: 0 },
    Math.round(share * rows.length),
    size,
  );
}

/** Returns nothing when the key closes the pager. */
export function onPagerKey(pager: Pager, key: Key, size: Size): Pager | undefined {
  const { name, text = '' } = key;
  if (actionOf(name) === 'transcript' || name === 'ctrl+c') return undefined;
  if (pager.typing) {
    if (name === 'text' || name === 'paste') return search(pager, pager.query + text, size);
    if (name === 'backspace') return search(pager, [...pager.query].slice(0, -1).join(''), size);
    if (name === 'escape') return { ...search(pager, '', size), typing: false };
    if (name === 'enter') return { ...pager, typing: false };
  } else if (name === 'text' && text.length > 1) {
    // Keys that came in one read are still separate commands.
    const first = onPagerKey(pager, { name, text: text.slice(0, 1) }, size);
    return first && onPagerKey(first, { name, text: text.slice(1) }, size);
  }

  const by = (rows: number): Pager => scrolled(pager, pager.top + rows, size);
  switch (name === 'text' ? text : name) {
    case 'q':
    case 'escape':
      return undefined;
    case 'up':
    case 'k':
      return by(-1);
    case 'down':
    case 'j':
      return by(1);
    case 'wheelup':
      return by(-WHEEL_ROWS);
    case 'wheeldown':
      return by(WHEEL_ROWS);
    case 'pageup':
    case 'b':
      return by(-pageRows(size));
    case 'pagedown':
    case ' ':
      return by(pageRows(size));
    case 'home':
    case 'g':
      return by(-pager.rows.length);
    case 'end':
    case 'G':
      return by(pager.rows.length);
    case '/':
      return { ...search(pager, '', size), typing: true };
    case 'n':
      return showMatch(pager, pager.match - 1, size);
    case 'N':
      return showMatch(pager, pager.match + 1, size);
    default:
      return pager;
  }
}

/** A transcript is read from its end, so a search goes upwards from the bottom of the page. */
function search(pager: Pager, query: string, size: Size): Pager {
  const wanted = query.toLowerCase();
  const matches = query
    ? pager.rows.flatMap((row, index) => (inert(row).toLowerCase().includes(wanted) ? index : []))
    : [];
  const nearest = matches.findLastIndex((row) => row < pager.top + pageRows(size));
  return showMatch({ ...pager, query, matches }, nearest, size);
}

function showMatch(pager: Pager, index: number, size: Size): Pager {
  const match = (index + pager.matches.length) % pager.matches.length;
  const row = pager.matches[match];
  return row === undefined ? pager : scrolled({ ...pager, match }, row - (pageRows(size) >> 1), size);
}
