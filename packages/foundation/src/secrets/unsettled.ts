// Where the end of a growing text may be the start of a secret.
import { CUE, LINE_CUE } from './assignments.ts';
import { KEY_START, PRIVATE_KEY, TOKEN_STARTS, tokenStarts } from './tokens.ts';

/** Where `whole` could have begun, for it to run past the end of `text`. */
function unfinished(text: string, whole: string): number {
  const first = whole.charAt(0);
  let index = text.indexOf(first, Math.max(0, text.length - whole.length + 1));
  while (index >= 0 && !whole.startsWith(text.slice(index))) index = text.indexOf(first, index + 1);
  return index < 0 ? text.length : index;
}

const earliest = (text: string, starts: number[]): number => starts.reduce((a, b) => Math.min(a, b), text.length);

/** A reply must not lag, so it waits only for a value that starts a word. */
export const unsettledInProse = (text: string, values: Iterable<string>): number =>
  earliest(
    text,
    Array.from(values, (value) => unfinished(text, value)).filter((start) => !/[A-Za-z]/.test(text[start - 1] ?? '')),
  );

export function unsettledInOutput(text: string, values: Iterable<string>): number {
  const lineStart = text.lastIndexOf('\n') + 1;
  let cut = lineStart === text.length ? lineStart : unsettledInLine(text, lineStart, values);
  for (const key of text.matchAll(PRIVATE_KEY))
    if (key.index + key[0].length > cut || !key[2]) cut = Math.min(cut, key.index);
  return cut;
}

function unsettledInLine(text: string, lineStart: number, values: Iterable<string>): number {
  const starts = Array.from([...values, KEY_START], (value) => unfinished(text, value));
  starts.push(unsettledInProse(text, TOKEN_STARTS));
  const header = text.lastIndexOf(KEY_START);
  if (header >= lineStart && /^[A-Z -]*$/.test(text.slice(header))) starts.push(header);

  const wordStart = Math.max(lineStart, text.lastIndexOf(' ') + 1, text.lastIndexOf('\t') + 1);
  const word = text.slice(wordStart);
  const near = text.slice(Math.max(0, wordStart - 400));
  // `Password:` is a prompt, and must be shown.
  const mayBeValue = !/^[A-Za-z]+[:?]$/.test(word) && (CUE.test(near) || LINE_CUE.test(near));
  if (mayBeValue || word.includes(':') || !tokenStarts(word).next().done)
    starts.push(word.endsWith(':') && !mayBeValue && !word.includes('//') ? text.length : wordStart);
  return earliest(text, starts);
}
