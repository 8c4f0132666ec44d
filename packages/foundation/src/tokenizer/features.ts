/** What a text is made of, as far as it decides how a byte-pair tokenizer splits it. */
export const FEATURES = [
  'word',
  'letter',
  'capital',
  'number',
  'digit',
  'symbolRun',
  'symbol',
  'lineBreak',
  'indent',
  'mixedBoundary',
  'alphabetic',
  'hangul',
  'ideograph',
  'other',
] as const;

export type Features = Record<(typeof FEATURES)[number], number>;

const LOWER = 0;
const UPPER = 1;
const DIGIT = 2;
const SYMBOL = 3;
const SPACE = 4;
const INDENT = 5;
const BREAK = 6;
const WIDE = 7;

export function countFeatures(text: string): Features {
  const counts = Object.fromEntries(FEATURES.map((name) => [name, 0])) as Features;
  let last = BREAK;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    let kind = WIDE;
    if (code >= 97 && code <= 122) {
      kind = LOWER;
      counts.letter++;
      if (last > UPPER) counts.word++;
    } else if (code >= 65 && code <= 90) {
      kind = UPPER;
      counts.capital++;
      if (last !== UPPER) counts.word++;
    } else if (code >= 48 && code <= 57) {
      kind = DIGIT;
      counts.digit++;
      if (last !== DIGIT) counts.number++;
    } else if (code === 32 || code === 9) {
      kind = last === SPACE || last === INDENT ? INDENT : SPACE;
      if (last === SPACE) counts.indent++;
    } else if (code === 10 || code === 13) {
      kind = BREAK;
      if (last !== BREAK) counts.lineBreak++;
    } else if (code < 128) {
      kind = SYMBOL;
      counts.symbol++;
      if (last !== SYMBOL) counts.symbolRun++;
    } else if (code < 0x800) counts.alphabetic++;
    else if (code >= 0xac00 && code <= 0xd7a3) counts.hangul++;
    else if (code >= 0x3000 && code <= 0x9fff) counts.ideograph++;
    else counts.other++;
    // Letters next to digits mark hashes and base64, which no vocabulary holds.
    if (kind <= DIGIT && last <= DIGIT && (kind === DIGIT) !== (last === DIGIT)) counts.mixedBoundary++;
    last = kind;
  }
  return counts;
}
