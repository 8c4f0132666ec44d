import type { FileDiff } from '@tongs/foundation';
import { diffArrays } from 'diff';
import { colour, type Paint } from '../../terminal/style.ts';
import { highlight, type Open, paintSpans, type Span } from './highlight.ts';
import { type Language, languageOf } from './languages.ts';

const MAX_WORD_EDITS = 30;
const TOKEN = /[\w\u0080-\uffff]+|\s+|./g;
/** After a jump into a long hunk, colouring starts this many lines above. */
const LOOK_BACK = 20;
/** How far a line's partner is looked for. */
const LOOK_AHEAD = 8;

type Run = [start: number, length: number];

export interface DiffLine {
  sign: ' ' | '+' | '-';
  text: string;
  /** Its number in the old file and in the new one. Where it is absent, that of the line that follows. */
  before: number;
  after: number;
  /** The index of the line that it replaces, or is replaced by. */
  partner?: number;
}

/** A hunk's numbered lines. Each is coloured when it is first asked for. */
export class Hunk {
  readonly lines: DiffLine[] = [];
  readonly #path: string;
  readonly #clean: Paint;
  readonly #read: { spans: Span[]; old: Open; fresh: Open }[] = [];

  /** `clean` makes a file's text safe to draw. */
  constructor({ oldStart, newStart, lines }: FileDiff['hunks'][number], path: string, clean: Paint) {
    this.#path = path;
    this.#clean = clean;
    let [before, after, signs] = [oldStart, newStart, ''];
    for (const line of lines) {
      if (line[0] === '\\') continue;
      const sign = line[0] === '+' || line[0] === '-' ? line[0] : ' ';
      this.lines.push({ sign, text: line.slice(1, line.endsWith('\r') ? -1 : undefined), before, after });
      signs += sign;
      if (sign !== '+') before++;
      if (sign !== '-') after++;
    }
    for (const { 1: removed = '', 2: added = '', index } of signs.matchAll(/(?<!-)(-+)(\++)/g)) {
      const runs = [
        [index, removed.length],
        [index + removed.length, added.length],
      ] as [Run, Run];
      this.#pair(...(removed.length > added.length ? ([runs[1], runs[0]] as const) : runs));
    }
  }

  /** Gives each line of the shorter run the most alike one that is left for it, in their order. */
  #pair([start, length]: Run, [otherStart, otherLength]: Run): void {
    const wordsAt = (at: number): string[] => this.lines[at]?.text.slice(0, 300).match(/\w+/g) ?? [];
    let other = otherStart;
    for (let at = start; at < start + length; at++, other++) {
      const spare = Math.min(LOOK_AHEAD, otherStart + otherLength - other - (start + length - at));
      const own = new Set(spare ? wordsAt(at) : []);
      const scores = Array.from({ length: spare && spare + 1 }, (_, step) => {
        const words = new Set(wordsAt(other + step));
        return [...words].filter((word) => own.has(word)).length / (words.size + own.size || 1);
      });
      other += Math.max(0, scores.indexOf(Math.max(...scores)));
      (this.lines[at] as DiffLine).partner = other;
      (this.lines[other] as DiffLine).partner = at;
    }
  }

  /** The line's code in its colours, with the changed words marked. */
  paint(index: number): string {
    const { sign, text, partner } = this.lines[index] as DiffLine;
    const spans = this.#spans(index);
    const other = partner === undefined ? undefined : this.lines[partner]?.text;
    if (other === undefined) return paintSpans(spans);
    const [own, others] = [this.#clean(text), this.#clean(other)];
    const mark = sign === '+' ? colour.addedWord : colour.removedWord;
    let [painted, at] = ['', 0];
    for (const { length, changed } of sign === '+' ? runsOf(others, own, 'added') : runsOf(own, others, 'removed')) {
      const part = paintSpans(slice(spans, at, at + length));
      painted += changed ? mark(part) : part;
      at += length;
    }
    return painted;
  }

  #spans(index: number): Span[] {
    const language = this.#read[index] ? undefined : languageOf(this.#path);
    let from = index;
    while (from > Math.max(0, index - LOOK_BACK) && !this.#read[from - 1]) from--;
    for (let at = from; at <= index && !this.#read[index]; at++) {
      const { sign, text } = this.lines[at] as DiffLine;
      const guess = this.#read[at - 1] ? '' : openAt(this.lines.slice(at, at + LOOK_BACK), language);
      const { old, fresh } = this.#read[at - 1] ?? { old: guess, fresh: guess };
      const { spans, open } = highlight(this.#clean(text), language, sign === '-' ? old : fresh);
      this.#read[at] = { spans, old: sign === '+' ? old : open, fresh: sign === '-' ? fresh : open };
    }
    return this.#read[index]?.spans ?? [];
  }
}

/** A hunk often starts inside a documentation comment, whose beginning it does not hold. */
function openAt(lines: DiffLine[], language: Language | undefined): Open {
  if (!language || (lines[0]?.after ?? 1) <= 1) return '';
  const texts = lines.map(({ text }) => text);
  const hasBlockComments = language.options.onCommentStart?.('/', '*', 0, '/*') !== 0;
  if (hasBlockComments) return /^\s+\*(\/|\s|$)/.test(texts[0] ?? '') ? '/*' : '';
  // Quotes that end a line close a docstring, unless what precedes them leads into one.
  const [before = '', after] = language.id === 'python' ? texts.join('\n').split('"""') : [];
  return after !== undefined && /^(\n|$)/.test(after) && /[^\s:=(,]\s*$/.test(before) && !/[=(] ?\w{1,2}$/.test(before)
    ? '"""'
    : '';
}

/** One side of a changed line, as runs of kept and changed text. */
function runsOf(before: string, after: string, side: 'added' | 'removed'): { length: number; changed: boolean }[] {
  const parts =
    diffArrays(before.match(TOKEN) ?? [], after.match(TOKEN) ?? [], { maxEditLength: MAX_WORD_EDITS }) ?? [];
  const kept = parts.flatMap((part) => (part.added || part.removed ? [] : part.value)).join('');
  // Marks on nearly every word would say less than the line's colour does.
  if (kept.trim().length * 3 < Math.min(before.trim().length, after.trim().length) || !kept)
    return [{ length: Number.POSITIVE_INFINITY, changed: false }];
  const own = parts.filter((part) => part[side] || !(part.added || part.removed));
  // A space between two changed words belongs to the change.
  return own.map(({ value, [side]: changed }, at) => ({
    length: value.join('').length,
    changed: changed || (value.join('') === ' ' && !!own[at - 1]?.[side] && !!own[at + 1]?.[side]),
  }));
}

function slice(spans: Span[], from: number, to: number): Span[] {
  let end = 0;
  return spans.map(({ text, tone }) => {
    const start = end;
    end += text.length;
    return { text: text.slice(Math.max(0, from - start), Math.max(0, to - start)), tone };
  });
}
