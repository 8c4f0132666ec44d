import { stripVTControlCharacters } from 'node:util';

// biome-ignore lint/suspicious/noControlCharactersInRegex: removing them is the point
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f]/g;

/** Text from a model, a tool or a file, made unable to command the terminal. Line feeds and tabs stay. */
export function inert(text: string): string {
  return text.search(CONTROLS) < 0 ? text : stripVTControlCharacters(text).replace(CONTROLS, '');
}
