import type { Key } from '../../terminal/keys.ts';
import { segmenter } from '../../terminal/segmenter.ts';
import { CHIP, type Draft, insert, paste, replace } from './draft.ts';
import { indexAt, pointOf, rowsOf } from './rows.ts';

type Motion = (text: string, cursor: number) => number;

const lineStart: Motion = (text, cursor) => text.slice(0, cursor).lastIndexOf('\n') + 1;
const lineEnd: Motion = (text, cursor) => `${text}\n`.indexOf('\n', cursor);
const left: Motion = (text, cursor) => {
  const start = lineStart(text, Math.max(0, cursor - 1));
  return start + ([...segmenter.segment(text.slice(start, cursor))].at(-1)?.index ?? 0);
};
const right: Motion = (text, cursor) => {
  const [next] = segmenter.segment(text.slice(cursor, lineEnd(text, cursor) + 1));
  return cursor + (next?.segment.length ?? 0);
};

/** Passes what is not part of a word, then the word. */
function overWord(step: Motion, inWord: RegExp): Motion {
  return (text, cursor) => {
    let at = cursor;
    for (let seen = false, next = step(text, at); next !== at; next = step(text, at)) {
      const isWord = inWord.test(text.slice(Math.min(at, next), Math.max(at, next)));
      if (seen && !isWord) break;
      seen ||= isWord;
      at = next;
    }
    return at;
  };
}

const LETTER = /[\w\u00c0-\u1fff\u3040-\ud7ff]/;
const wordLeft = overWord(left, LETTER);
const wordRight = overWord(right, LETTER);

/** A chip is one unit: a motion that would end inside it goes on to its far side. */
function target({ text, cursor, chips }: Draft, motion: Motion): number {
  const to = motion(text, cursor);
  for (const { 0: label, index } of text.matchAll(CHIP)) {
    if (chips[label] && to > index && to < index + label.length) return to < cursor ? index : index + label.length;
  }
  return to;
}

type Edit = (draft: Draft) => Draft;

const move =
  (motion: Motion): Edit =>
  (draft) => ({ ...draft, cursor: target(draft, motion) });

const erase =
  (motion: Motion, { kill = false } = {}): Edit =>
  (draft) => {
    const to = target(draft, motion);
    const [start, end] = [Math.min(to, draft.cursor), Math.max(to, draft.cursor)];
    return { ...replace(draft, start, end, ''), killed: (kill && draft.text.slice(start, end)) || draft.killed };
  };

const kill = (motion: Motion): Edit => erase(motion, { kill: true });

const BINDINGS: [keys: string, edit: Edit][] = [
  ['left ctrl+b', move(left)],
  ['right ctrl+f', move(right)],
  ['alt+b alt+left ctrl+left', move(wordLeft)],
  ['alt+f alt+right ctrl+right', move(wordRight)],
  ['home ctrl+a', move(lineStart)],
  ['end ctrl+e', move(lineEnd)],
  ['backspace shift+backspace ctrl+h', erase(left)],
  ['delete ctrl+d', erase(right)],
  ['ctrl+w', kill(overWord(left, /\S/))],
  ['alt+backspace ctrl+backspace', kill(wordLeft)],
  ['alt+d ctrl+delete', kill(wordRight)],
  ['ctrl+u', kill((text, cursor) => Math.min(lineStart(text, cursor), left(text, cursor)))],
  ['ctrl+k', kill((text, cursor) => Math.max(lineEnd(text, cursor), right(text, cursor)))],
  ['ctrl+y', (draft) => insert(draft, draft.killed)],
  ['ctrl+_ ctrl+- ctrl+shift+- ctrl+/', (draft) => ({ ...draft, ...draft.undo.at(-1), undo: draft.undo.slice(0, -1) })],
];

const EDITS = new Map(BINDINGS.flatMap(([keys, change]) => keys.split(' ').map((key) => [key, change])));

/** The draft after a key, or nothing if the key is not the editor's: Up on the first row is not. */
export function edit(draft: Draft, { name, text = '' }: Key, columns: number): Draft | undefined {
  if (name === 'text') return insert(draft, text);
  if (name === 'paste') return paste(draft, text);
  if (name !== 'up' && name !== 'down') return EDITS.get(name)?.(draft);
  const rows = rowsOf(draft.text, columns);
  const { x, y } = pointOf(draft.text, rows, draft.cursor);
  const row = rows[name === 'up' ? y - 1 : y + 1];
  return row && move((whole) => indexAt(whole, row, x))(draft);
}
