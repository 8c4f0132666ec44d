import { stripVTControlCharacters } from 'node:util';

// biome-ignore lint/suspicious/noControlCharactersInRegex: removing them is the point
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f]/g;

/** Text from a model, a tool or a file, made unable to command the terminal. Line feeds and tabs stay. */
export function inert(text: string): string {
  return text.search(CONTROLS) < 0 ? text : stripVTControlCharacters(text).replace(CONTROLS, '');
}

const PLAIN = /^[\t\n -~]*$/;

/** For text that a person must judge: control, bidirectional and invisible characters are spelled out, not removed. */
export function reveal(text: string): string {
  if (PLAIN.test(text)) return text;
  return text.replace(
    /(?![\t\n ])[\p{Control}\p{Format}\p{Separator}\p{Surrogate}\p{Default_Ignorable_Code_Point}]/gu,
    (hidden) => `<U+${hidden.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>`,
  );
}

/** Inert, and on one line. */
export const oneLine = (text: string): string => inert(text).replace(/\s+/g, (gap) => (/[\n\t]/.test(gap) ? ' ' : gap));
