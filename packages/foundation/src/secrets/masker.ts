import { unescape as percentDecoded } from 'node:querystring';
import { ToolError } from '../contracts/errors.ts';
import type { Secrets } from '../contracts/guards.ts';
import { type Found, findAssigned } from './assignments.ts';
import { KnownValues } from './known.ts';
import { findTokens, KEY_LINE, KEY_START, PRIVATE_KEY } from './tokens.ts';
import { unsettledInOutput, unsettledInProse } from './unsettled.ts';
import { isMaskable, looksGenerated, readsAsWord } from './values.ts';

export const PLACEHOLDER = /\[masked:[\w.-]{1,80}\]/g;
const MAX_HELD = 16_384;
/** How far before a value a stream looks for its name. */
const LOOK_BACK = 400;
/** Each known value takes memory and slows a stream, and a file of test vectors holds thousands. */
const MAX_LEARNT = 500;

/** Tells apart values that share a name. Sixteen bits are too few to give a value away. */
function tag(value: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < value.length; index++) hash = Math.imul(hash ^ value.charCodeAt(index), 0x01000193);
  return (hash >>> 16).toString(16).padStart(4, '0');
}

const endOf = ({ start, value }: Found): number => start + value.length;

/** In order, with those that overlap joined. Nothing is found in a placeholder, so masking twice changes nothing. */
function arranged(text: string, found: Found[]): Found[] {
  if (!found.length) return found;
  const placeholders = Array.from(text.matchAll(PLACEHOLDER), ({ 0: value, index: start }) => ({
    name: '',
    value,
    start,
  }));
  const joined: Found[] = [];
  for (const one of [...placeholders, ...found].sort((a, b) => a.start - b.start || endOf(b) - endOf(a))) {
    const last = joined.at(-1);
    if (!last || one.start >= endOf(last)) joined.push(one);
    else if (endOf(one) > endOf(last) && last.name)
      joined[joined.length - 1] = { ...last, value: text.slice(last.start, endOf(one)) };
  }
  return joined.filter(({ name }) => name);
}

/** Replaces each secret by a placeholder of its own, so that an edit can put the right value back. */
export class SecretMasker implements Secrets {
  readonly #placeholders = new Map<string, string>();
  readonly #values = new Map<string, string>();
  readonly #known = new KnownValues();
  #learnt = 0;

  remember(name: string, value: string, only?: 'assigned'): void {
    // Tools number, clip and diff text line by line, so no match may span lines.
    for (const line of value.split('\n').map((one) => one.trim())) {
      if (!isMaskable(line) || line.startsWith('-----')) continue;
      if (only || readsAsWord(line)) this.#known.addWord(name, line);
      else this.#known.add(name, line);
      this.#placeholderFor(line, name);
    }
  }

  mask(text: string, learn?: 'learn'): string {
    return this.#replaced(text, this.#find(text, learn));
  }

  foundIn(text: string): string[] {
    return this.#namesOf(this.#find(text));
  }

  knownIn(text: string): string[] {
    const fromHex = text.replace(/(?:[\da-f]{2}){6,}/gi, (hex) => Buffer.from(hex, 'hex').toString());
    const fromBase64Url = text.replaceAll('-', '+').replaceAll('_', '/');
    const decoded = [percentDecoded(text), percentDecoded(text.replaceAll('+', ' ')), fromHex, fromBase64Url];
    return this.#namesOf([...new Set([text, ...decoded])].flatMap((form) => this.#known.find(form)));
  }

  maskKnown(text: string): string {
    return this.#replaced(text, arranged(text, this.#known.find(text)));
  }

  stream(only?: 'known'): ReturnType<Secrets['stream']> {
    let shown = '';
    let held = '';
    const release = (all: boolean): string => {
      const text = shown + held;
      const from = shown.length;
      let cut = all ? text.length : Math.max(from, this.#unsettled(text, only));
      if (!only && cut > from) this.#learnPrivateKeys(text.slice(from, cut));
      const found = only ? arranged(text, this.#known.find(text)) : this.#find(text, 'learn', cut);
      cut = Math.max(from, found.find((one) => one.start < cut && endOf(one) > cut)?.start ?? cut);
      shown = text.slice(Math.max(0, cut - LOOK_BACK), cut);
      held = text.slice(cut);
      return this.#replaced(text, found, from, cut);
    };
    return {
      push: (chunk) => {
        held += chunk;
        return release(false);
      },
      flush: () => release(true),
    };
  }

  unmask(text: string, original: string): string {
    if (!text.includes('[masked:')) return text;
    const shown = this.mask(original);
    return text.replace(PLACEHOLDER, (placeholder) => {
      const value = this.#values.get(placeholder);
      if (value !== undefined && shown.includes(placeholder) && original.includes(value)) return value;
      if (original.includes(placeholder)) return placeholder;
      throw new ToolError(
        `${placeholder} stands for a secret that is hidden from you, and only an edit of the file that holds it can ` +
          'put the value back. Refer to it by its variable, or ask the user to fill it in.',
      );
    });
  }

  /** What lies past `settled` may still grow, so nothing is learnt from it. */
  #find(text: string, learn?: 'learn', settled = text.length): Found[] {
    if (settled === text.length) this.#learnPrivateKeys(text);
    const byLooks = [...findTokens(text), ...findAssigned(text)];
    for (const one of byLooks) one.name = `${one.name.slice(-45)}-${tag(one.value)}`;
    for (const one of learn ? arranged(text, byLooks) : []) {
      if (endOf(one) > settled || this.#learnt >= MAX_LEARNT || this.#known.plain.has(one.value)) continue;
      // A mistake here would spread to every later text, so the test is stricter.
      if (!looksGenerated(one.value, 0.45)) continue;
      this.#learnt++;
      this.remember(one.name, one.value);
    }
    return arranged(text, [...this.#known.find(text), ...this.#known.findWords(text), ...byLooks]);
  }

  #replaced(text: string, found: Found[], from = 0, to = text.length): string {
    let masked = '';
    let done = from;
    for (const one of found) {
      if (endOf(one) <= from || one.start >= to) continue;
      masked += text.slice(done, one.start) + this.#placeholderFor(one.value, one.name);
      done = endOf(one);
    }
    return masked + text.slice(done, to);
  }

  #namesOf(found: Found[]): string[] {
    return [...new Set(found.map(({ value, name }) => this.#placeholderFor(value, name).slice('[masked:'.length, -1)))];
  }

  #placeholderFor(value: string, name: string): string {
    const existing = this.#placeholders.get(value);
    if (existing) return existing;
    let label = name.replace(/[^\w.-]/g, '_').slice(0, 50) || 'secret';
    for (let clash = 0; this.#values.has(`[masked:${label}]`); clash++)
      label = `${label.slice(0, 70)}-${tag(value + clash)}`;
    const placeholder = `[masked:${label}]`;
    this.#placeholders.set(value, placeholder);
    this.#values.set(placeholder, value);
    return placeholder;
  }

  #learnPrivateKeys(text: string): void {
    if (!text.includes(KEY_START)) return;
    for (const [, body = ''] of text.matchAll(PRIVATE_KEY))
      for (const [line] of body.matchAll(KEY_LINE)) this.#known.add(`private-key-${tag(line)}`, line);
  }

  #unsettled(text: string, only?: 'known'): number {
    const { plain } = this.#known;
    if (only) return unsettledInProse(text, plain);
    const offset = Math.max(0, text.length - MAX_HELD);
    return offset + unsettledInOutput(text.slice(offset), [...plain, ...this.#known.words()]);
  }
}
