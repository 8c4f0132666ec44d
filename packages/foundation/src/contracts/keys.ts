/** What the terminal's keys can do, and the keys that do it unless the `keys` setting names others. */
export const DEFAULT_KEYS = {
  send: ['enter'],
  queue: ['alt+enter'],
  redirect: ['ctrl+s', 'ctrl+enter'],
  newline: ['shift+enter', 'ctrl+j'],
  unqueue: ['alt+up'],
  stop: ['escape'],
  mode: ['shift+tab'],
  transcript: ['ctrl+o'],
  diff: ['ctrl+t'],
  history: ['ctrl+r'],
  editor: ['ctrl+g'],
  image: ['ctrl+v'],
  background: ['ctrl+b'],
  quit: ['ctrl+d'],
  suspend: ['ctrl+z'],
  redraw: ['ctrl+l'],
};

export type KeyAction = keyof typeof DEFAULT_KEYS;
export type KeyBindings = Partial<Record<KeyAction, string | string[]>>;

const MODIFIERS = ['ctrl', 'alt', 'shift'];
const ALIASES: Record<string, string> = { esc: 'escape', return: 'enter', control: 'ctrl', meta: 'alt', option: 'alt' };
const NAMED = /^(enter|escape|tab|backspace|delete|up|down|left|right|home|end|pageup|pagedown|f[1-9]|f1[0-2])$/;

/** A key as the terminal names it, however it was spelled. Nothing if it is no key, or one that types or interrupts. */
export function keyName(written: string): string | undefined {
  const held = written
    .toLowerCase()
    .split('+')
    .map((word) => ALIASES[word.trim()] ?? word.trim());
  const key = held.pop() ?? '';
  const isCommand = NAMED.test(key) || (/^[!-~]$/.test(key) && held.some((modifier) => modifier !== 'shift'));
  const name = [...MODIFIERS.filter((modifier) => held.includes(modifier)), key].join('+');
  return isCommand && name !== 'ctrl+c' && held.every((modifier) => MODIFIERS.includes(modifier)) ? name : undefined;
}
