// biome-ignore-all lint/suspicious/noControlCharactersInRegex: keys arrive as control sequences
import type { Point, Reflow } from './screen.ts';
import type { Background } from './style.ts';

/** `name` is `text` or `paste`, which come with `text`, or a key such as `enter`, `ctrl+a` or `alt+up`. */
export interface Key {
  name: string;
  text?: string;
  /** The cell of a `click`, from 0. */
  at?: Point;
}

/** What a terminal tells of itself. */
export interface TerminalReport {
  focused?: boolean;
  background?: Background;
  reflow?: Reflow;
}

export type TerminalInput = { type: 'key'; key: Key } | { type: 'report'; report: TerminalReport };

const PASTE_START = '\x1b[200~';
const PASTE_END = '\x1b[201~';
const BURST_LENGTH = 500;

const TOKEN =
  /\x1b?\x1b\[[0-?]*[ -/]*[@-~]|\x1bO[A-Z]|\x1b\]\d[^\x07\x1b]*(?:\x07|\x1b\\)|\x1b[^\x1b]?|[^\x00-\x1f\x7f]+|./gs;
const UNFINISHED = /\x1b(?:\[[0-?]*|O|\](?:\d[^\x07\x1b]*\x1b?)?)?$/;

const BY_LETTER: Record<string, string> = {
  A: 'up',
  B: 'down',
  C: 'right',
  D: 'left',
  H: 'home',
  F: 'end',
  P: 'f1',
  Q: 'f2',
  R: 'f3',
  S: 'f4',
};
const BY_NUMBER: Record<string, string> = {
  1: 'home',
  3: 'delete',
  4: 'end',
  5: 'pageup',
  6: 'pagedown',
  7: 'home',
  8: 'end',
  ...Object.fromEntries([11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24].map((code, index) => [code, `f${index + 1}`])),
};
const BY_CODE: Record<number, string> = {
  8: 'backspace',
  9: 'tab',
  13: 'enter',
  27: 'escape',
  31: 'ctrl+_',
  127: 'backspace',
  57414: 'enter',
};
/** The kitty protocol's keypad, from its code 57399 on. */
const KEYPAD = [
  ...'0123456789./*-+',
  'enter',
  '=',
  ',',
  'left',
  'right',
  'up',
  'down',
  'pageup',
  'pagedown',
  'home',
  'end',
];

/** For a terminal that does not say where a letter lies on a Latin layout: the Cyrillic ones from `a` to `z`. */
const CYRILLIC = 'фисвуапршолдьтщзйкыегмцчня';

/** The ways in which tmux encodes a control character, also inside a paste. */
const ENCODED_CONTROL = /\x1b\[(?:(\d+)(?:;[15])?u|27;[15];(\d+)~)/g;
const unencoded = (text: string): string =>
  text.replace(ENCODED_CONTROL, (_, first, second) => String.fromCharCode(Number(first ?? second) & 31));

const press = (name: string, text?: string): TerminalInput => ({ type: 'key', key: text ? { name, text } : { name } });

const report = (facts: TerminalReport): TerminalInput => ({ type: 'report', report: facts });

/** Turns what a terminal sends into keys. A sequence or a paste may be split across reads. */
export class KeyDecoder {
  #pending = '';
  #paste: string | undefined;
  /** A paste that the terminal did not mark. It ends when the input pauses. */
  #burst = '';

  /** Whether the input ends in a lone Esc or an unmarked paste, which may go on. If nothing follows, call `flush`. */
  get undecided(): boolean {
    return this.#paste === undefined && (this.#pending !== '' || this.#burst !== '');
  }

  push(chunk: string): TerminalInput[] {
    const text = this.#pending + chunk;
    this.#pending = '';
    if (this.#paste !== undefined) return this.#continuePaste(text);
    if (this.#isBurst(text)) {
      this.#burst += text;
      return [];
    }
    if (this.#burst) return [...this.flush(), ...this.push(text)];
    const start = text.indexOf(PASTE_START);
    if (start >= 0) {
      this.#paste = '';
      return [...decode(text.slice(0, start)), ...this.#continuePaste(text.slice(start + PASTE_START.length))];
    }
    this.#pending = text.match(UNFINISHED)?.[0] ?? '';
    return decode(text.slice(0, text.length - this.#pending.length));
  }

  flush(): TerminalInput[] {
    const inputs = this.#burst ? [press('paste', this.#burst)] : decode(this.#pending);
    this.#pending = '';
    this.#burst = '';
    return inputs;
  }

  /** Text that ends in its only Enter was typed ahead; text that goes on after a line end was pasted. */
  #isBurst(text: string): boolean {
    if (/[^\t\n\r -~\x80-\uffff]/.test(text)) return false;
    if (this.#burst) return true;
    return /[\r\n][^\r\n]/.test(text) || (text.length > BURST_LENGTH && !text.endsWith('\r'));
  }

  #continuePaste(text: string): TerminalInput[] {
    const end = text.indexOf(PASTE_END);
    if (end < 0) {
      this.#pending = text.slice(1 - PASTE_END.length);
      this.#paste += text.slice(0, 1 - PASTE_END.length);
      return [];
    }
    const pasted = this.#paste + text.slice(0, end);
    this.#paste = undefined;
    return [press('paste', unencoded(pasted)), ...this.push(text.slice(end + PASTE_END.length))];
  }
}

const decode = (text: string): TerminalInput[] => (text.match(TOKEN) ?? []).flatMap((token) => inputOf(token) ?? []);

function inputOf(token: string): TerminalInput | undefined {
  if (!/^[\x00-\x1f\x7f]/.test(token)) return press('text', token);
  if (token.length === 1) return press(nameOf(token));
  if (token.length === 2) return press(`alt+${nameOf(token.slice(1))}`);
  return token[1] === ']' ? backgroundOf(token) : controlSequenceOf(token);
}

function controlSequenceOf(token: string): TerminalInput | undefined {
  const [, doubled, parameters = '', final = ''] = token.match(/^(\x1b)?\x1b[[O](.*)(.)$/) ?? [];
  if (!parameters && 'IO'.includes(final)) return report({ focused: final === 'I' });
  if (final === 'c' && parameters.startsWith('>')) return report({ reflow: reflowOf(parameters) });
  if (final === 'Z') return press('shift+tab');
  const [first = '', modifiers = doubled ? '3' : '1', third] = parameters.split(';');
  if (first === '<64' || first === '<65') return press(first === '<64' ? 'wheelup' : 'wheeldown');
  if (first === '<0' && final === 'M')
    return { type: 'key', key: { name: 'click', at: { x: Number(modifiers) - 1, y: Number(third) - 1 } } };

  // The kitty protocol and xterm's modifyOtherKeys name a key by its code.
  const held = Number.parseInt(modifiers, 10) - 1;
  const [own = '', , base] = ((final === 'u' ? first : first === '27' && third) || '').split(':');
  const code = held & 6 ? latinCode(Number.parseInt(own, 10), base) : Number.parseInt(own, 10);
  const byCode = BY_CODE[code] ?? KEYPAD[code - 57399] ?? (code < 57344 ? String.fromCharCode(code) : undefined);
  const name = byCode ?? (final === '~' ? BY_NUMBER[first] : BY_LETTER[final]);
  if (!name) return undefined;
  const prefix = `${held & 4 ? 'ctrl+' : ''}${held & 2 ? 'alt+' : ''}${held & 1 ? 'shift+' : ''}`;
  return name.length === 1 && !(held & 6) ? press('text', name) : press(prefix + name);
}

/** A shortcut in another alphabet means the Latin letter on the same key. */
function latinCode(code: number, base: string | undefined): number {
  if (code < 128 || code >= 57344) return code;
  const place = CYRILLIC.indexOf(String.fromCharCode(code));
  return base ? Number(base) : place < 0 ? code : 97 + place;
}

function nameOf(character: string): string {
  const code = character.charCodeAt(0);
  return BY_CODE[code] ?? (code < 32 ? `ctrl+${String.fromCharCode(code + 96)}` : character);
}

/** By the secondary device attributes. Other terminals borrow xterm's 41, but with versions of their own. */
function reflowOf(attributes: string): Reflow {
  if (attributes === '>0;276;0') return 'drifts';
  return /^>41;(3[6-9]\d|4\d\d);0$/.test(attributes) ? 'none' : 'follows';
}

function backgroundOf(reply: string): TerminalInput | undefined {
  const channels = reply.match(/^\x1b\]11;rgba?:(\w\w)\w*\/(\w\w)\w*\/(\w\w)/)?.slice(1);
  if (!channels) return undefined;
  const [red = 0, green = 0, blue = 0] = channels.map((hex) => Number.parseInt(hex, 16));
  return report({ background: 0.3 * red + 0.59 * green + 0.11 * blue > 128 ? 'light' : 'dark' });
}
