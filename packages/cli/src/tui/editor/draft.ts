import type { ImagePart, UserInput } from '@tongs/foundation';
import { counted } from '@tongs/foundation/text';
import { inert } from '../../terminal/inert.ts';

const CHIP_LINES = 10;
const CHIP_CHARACTERS = 1000;
const UNDO_STEPS = 100;
/** The longest text that is edited in place. */
export const MAX_EDITED = 10_000;

interface Snapshot {
  text: string;
  /** An index into `text`, never inside a grapheme or a chip. */
  cursor: number;
}

export interface Draft extends Snapshot {
  /** What each chip's label in `text` stands for. */
  chips: Record<string, string | ImagePart>;
  killed: string;
  undo: Snapshot[];
}

export const EMPTY_DRAFT: Draft = { text: '', cursor: 0, chips: {}, killed: '', undo: [] };

const cleaned = (text: string): string => inert(text.replace(/\r\n?/g, '\n'));

export function replace(draft: Draft, from: number, to: number, inserted: string): Draft {
  const { text, cursor } = draft;
  if (from === to && !inserted) return draft;
  // The letters of one word are undone together.
  const continuesWord = from === to && /^\w\w$/.test(text.charAt(from - 1) + inserted);
  return {
    ...draft,
    text: text.slice(0, from) + inserted + text.slice(to),
    cursor: from + inserted.length,
    undo: continuesWord && draft.undo.length ? draft.undo : [...draft.undo.slice(1 - UNDO_STEPS), { text, cursor }],
  };
}

export const insert = (draft: Draft, text: string): Draft => replace(draft, draft.cursor, draft.cursor, text);

export function paste(draft: Draft, pasted: string): Draft {
  const text = cleaned(pasted);
  const lines = text.trimEnd().split('\n').length;
  if (lines <= CHIP_LINES && text.length <= CHIP_CHARACTERS) return insert(draft, text);
  return addChip(draft, (number) => `[Paste #${number}: ${counted(lines, 'line')}]`, text);
}

export const attach = (draft: Draft, image: ImagePart): Draft =>
  addChip(draft, (number) => `[Image #${number}]`, image);

function addChip(draft: Draft, labelFor: (number: number) => string, content: string | ImagePart): Draft {
  const label = labelFor(Object.keys(draft.chips).length + 1);
  return { ...insert(draft, label), chips: { ...draft.chips, [label]: content } };
}

/** Replaces the whole text, in one step that can be undone. */
export function rewrite(draft: Draft, text: string): Draft {
  if (text.length > MAX_EDITED) return paste(replace(draft, 0, draft.text.length, ''), text);
  return replace(draft, 0, draft.text.length, cleaned(text));
}

export const CHIP = /\[(?:Paste #\d+: \d+ lines?|Image #\d+)\]/g;

/** The message that the draft stands for. */
export function expand({ text, chips }: Draft): UserInput {
  const images: ImagePart[] = [];
  const expanded = text.replace(CHIP, (label) => {
    const content = chips[label];
    if (typeof content === 'object') images.push(content);
    return typeof content === 'string' ? content : label;
  });
  return images.length ? { text: expanded, images } : { text: expanded };
}
