import { type StreamEvent, type ToolDefinition, textPart } from '@tongs/foundation';
import type { ReplyDraft } from './draft.ts';
import { CALL_TAGS, callsInText } from './text-calls.ts';

const [THINK, END_THINK] = ['<think>', '</think>'];
/** Some templates write the opening tag themselves, as part of the prompt. */
const THOUGHTS = /^\s*<think>(.*?)(?:<\/think>\s*|$)|^((?:(?!```|<think>).)*?)(?:^|\n)<\/think>[ \t]*\n\s*/s;
const BARE_CALL = /^(?:```\w*\s*)?(?:\[\s*)?\{|^<\|python_tag\|>/;
const MAYBE_BARE_CALL = /^(?:`{1,2}|(?:```\w*\s*)?(?:\[\s*)?|<\|?[\w|]*)$/;
/** Where a call's tag may start: first on a line, or later on it and not as quoted code. */
const TAG_PLACES = /^[ \t]*(?=([<[].{0,20}|$))|(?<!`)(?=(<.{0,20}))/gm;
const INLINE_TAG = '<tool_call>';

/**
 * Reads reasoning and calls out of a model's text, where its server has not. While the text streams, what may turn out
 * to be a call is held back, so that nothing on the screen has to be taken back.
 */
export class PlainText {
  readonly #tools: readonly ToolDefinition[];
  readonly #emit: (event: StreamEvent) => void;
  #state: 'opening' | 'thinking' | 'prose' | 'call' = 'opening';
  #held = '';
  #midLine = false;
  #hasThought = false;

  constructor(tools: readonly ToolDefinition[], emit: (event: StreamEvent) => void) {
    this.#tools = tools;
    this.#emit = emit;
  }

  push(event: StreamEvent): void {
    if (event.type !== 'text') {
      this.#emit(event);
      return;
    }
    this.#held += event.text;
    if (this.#state === 'opening') this.#open();
    if (this.#state === 'thinking') this.#think();
    if (this.#state === 'prose') this.#speak();
  }

  /** Rewrites the draft, once the stream has ended. */
  settle(draft: ReplyDraft): void {
    const whole = draft.parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
    const [tagged = '', opened, unopened] = (whole.includes('think>') && whole.match(THOUGHTS)) || [];
    const answer = whole.slice(tagged.length);
    const found = draft.stopReason === 'end' && this.#tools.length ? callsInText(answer, this.#tools) : undefined;
    if (found) this.#held = callsInText(this.#held, this.#tools)?.prose ?? '';
    this.#release(this.#state === 'thinking' ? 'reasoning' : 'text', this.#held.length);
    if (!tagged && !found) return;

    const [thoughts, prose] = [(opened ?? unopened)?.trim(), found?.prose ?? answer];
    draft.parts = [
      ...draft.parts.filter(({ type }) => type === 'reasoning'),
      ...(thoughts ? [{ type: 'reasoning' as const, text: thoughts }] : []),
      ...(prose ? [textPart(prose)] : []),
      ...draft.parts.filter(({ type }) => type === 'tool_call'),
    ];
    if (!found) return;
    for (const call of found.calls) draft.call(call);
    draft.finish();
  }

  #open(): void {
    const start = this.#held.trimStart();
    if (this.#hasThought) this.#held = start;
    if (!this.#hasThought && start.startsWith(THINK)) {
      this.#held = start.slice(THINK.length);
      this.#state = 'thinking';
    } else if (this.#tools.length && BARE_CALL.test(start)) this.#state = 'call';
    else if (!MAYBE_BARE_CALL.test(start)) this.#state = 'prose';
  }

  #think(): void {
    const end = this.#held.indexOf(END_THINK);
    if (end < 0) {
      const tail = this.#held.lastIndexOf('<');
      this.#release('reasoning', tail >= 0 && END_THINK.startsWith(this.#held.slice(tail)) ? tail : this.#held.length);
      return;
    }
    this.#release('reasoning', end);
    this.#held = this.#held.slice(END_THINK.length);
    this.#hasThought = true;
    this.#state = 'opening';
    this.#open();
  }

  #speak(): void {
    let shown = this.#held.length;
    for (const { index, 1: rest = '', 2: inline } of this.#tools.length ? this.#held.matchAll(TAG_PLACES) : []) {
      const tags = inline === undefined && (index || !this.#midLine) ? CALL_TAGS : [INLINE_TAG];
      const start = inline ?? rest;
      if (tags.some((tag) => start.startsWith(tag))) this.#state = 'call';
      const isLast = !this.#held.includes('\n', index);
      if (this.#state !== 'call' && !(isLast && tags.some((tag) => tag.startsWith(start)))) continue;
      shown = index;
      break;
    }
    if (shown) this.#midLine = this.#held[shown - 1] !== '\n';
    this.#release('text', shown);
  }

  #release(type: 'text' | 'reasoning', length: number): void {
    if (length) this.#emit({ type, text: this.#held.slice(0, length) });
    this.#held = this.#held.slice(length);
  }
}
