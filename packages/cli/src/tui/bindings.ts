// Which key does what. There is one keyboard, so there is one set of bindings.
import { DEFAULT_KEYS, type KeyAction, type KeyBindings, keyName } from '@tongs/foundation';

const actions = new Map<string, KeyAction>();

/** An action that is named loses its default keys, and a key that is named its default action. */
export function bindKeys(bindings: KeyBindings = {}): void {
  actions.clear();
  const defaults = Object.entries(DEFAULT_KEYS).filter(([action]) => !(action in bindings));
  for (const [action, keys] of [...defaults, ...Object.entries(bindings)])
    for (const key of [keys].flat()) actions.set(keyName(key) ?? key, action as KeyAction);
}
bindKeys();

export const actionOf = (key: string): KeyAction | undefined => actions.get(key);

/** The action's first key, as a hint spells it. */
export function keyFor(action: KeyAction): string {
  const [key = 'no key'] = [...actions].find(([, bound]) => bound === action) ?? [];
  return key.replace('escape', 'esc').replace(/\bup$/, '↑');
}

export const keySheet = (): [key: string, does: string][] => [
  [keyFor('send'), 'send; steer while busy'],
  [keyFor('queue'), 'queue for afterwards'],
  [keyFor('redirect'), 'stop, and send this'],
  [keyFor('newline'), actionOf('ctrl+j') === 'newline' ? 'new line (or ctrl+j)' : 'new line'],
  [keyFor('unqueue'), 'edit what is queued'],
  [keyFor('stop'), 'stop'],
  [`${keyFor('stop')} ${keyFor('stop')}`, 'rewind'],
  [keyFor('mode'), 'next permission mode'],
  [keyFor('transcript'), 'whole transcript'],
  [keyFor('diff'), 'review the changes'],
  [`↑ ${keyFor('history')}`, 'history; search it'],
  [keyFor('editor'), 'write in $EDITOR'],
  [keyFor('image'), 'paste an image'],
  [keyFor('background'), 'command to background'],
  ['ctrl+c', 'clear the draft; stop'],
  [keyFor('quit'), 'quit'],
  ['/ @ !', 'command, file, shell'],
  [keyFor('suspend'), 'suspend'],
];
