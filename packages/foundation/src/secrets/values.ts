// What a value looks like: made by a generator, chosen by a person, or a word of the project's own vocabulary.

/** Each letter, and those that follow it in 98.5% of the pairs in the words of source code. */
const USUAL_PAIRS =
  'abcdfgiklmnprstuvwxy babcdeijlmoprstuy cacdehiklmorstuy dabdefilnorstuvy eabcdefghiklmnopqrstuvwxy fadefilorstuy ' +
  'gaeghilmnorsu haeilmortu iabcdefgklmnoprstvxz jaeous kaeilnsw lacdefiklnoprstuvy mabeilmopstuyq nabcdefghiklmnoprstuvy ' +
  'oabcdefgiklmnoprstuvwx pacdefhiloprstuy qul rabcdefgiklmnoprstuvwy sacdefhiklmnopqrstuwy tacdefhilmnoprstuwy ' +
  'uabcdefgilmnoprst vaeio wadehilnors xaceimpt yceimnopstw zaeio';
const FOLLOWERS = USUAL_PAIRS.split(' ').map((row) => row.slice(1));

const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\p{L}]/gu;
const SEPARATORS = '-_./:,;()[]{}<>|';
/** More would not change the verdict. */
const SAMPLED = 120;

/** Masking these would hide ordinary words all over the code, and protect nothing. */
const STAND_IN =
  /^(?:true|false|enabled|disabled|default|required|optional|undefined|password|passwd|secret|example|change[-_]?me|postgres|mysql|ollama|lm-studio|not-needed|localhost|development|production|testing|placeholder|your[-_ ].*|x+|\*+|\$\{.*|\$[A-Z_]+|\$\([\w -]+\)?|[%#]?\{[\w.{} :!-]*\}|<[\w -]*>|%\(\w+\)s|%\w+%|.*\[masked:.*)$/i;

const MIN_LENGTH = 6;

/** What a person types to fill a space. */
const FILLER = /(.)\1{7}|1234567|abcdefg|\.{3}|…/i;
const ADDRESS_OR_PATH =
  /^\w+:\/\/|^(?:arn|urn|sha\d+)[:-]|^[.~]{0,2}\/[a-z.][a-z\d_.-]+\/|^[A-Z]:\\|\.(?:json|pem|key|txt|js)$/;
/** A regular expression, an escape, a format, a number or an identifier. */
const SYNTAX =
  /\[\^|\w-\w\]|\(\?|\\[a-zSWU]|\$\{|\{\w+\}|%[sd].*%[sd]|&&|\|\||===|^-?0x[\da-f]{1,16}$|^[._]*[a-z]{2,}\d*(?:[_.][a-z]{2,}\d*)+:?$/;
const ABOUT_A_SECRET = /^[A-Za-z_$]*(?:Key|Token|Secret|Password)[A-Za-z_$]*$|^A\d{3}[A-Z-]{2,6}\d*$/;
const HEX = /^(?=.*\d)[\da-f]{8}[\da-f-]{8,}$/i;
const MODEL_ID =
  /^(?:[\w.-]+[/.])?(?:gpt|o\d|claude|gemini|gemma|(?:meta-|code)?llama|qwen|mi[sx]tral|deepseek|grok|phi|text-embedding)[\d.]*[-:]/i;

/**
 * `odd` counts what words and names seldom have: an unusual pair of letters, a stray letter or digit, a symbol.
 * `inWords` counts the letters of the parts that could be words.
 */
function spelling(text: string): { odd: number; inWords: number } {
  let [odd, inWords, joined] = [0, 0, false];
  for (const piece of text.match(PIECE) ?? []) {
    const letters = piece.toLowerCase();
    const separates = SEPARATORS.includes(piece);
    if (letters < 'a' || letters >= '{') odd += Number(!separates && (joined || !/\d/.test(piece)));
    else {
      const before = odd;
      for (let at = 1; at < letters.length; at++)
        odd += Number(!FOLLOWERS[letters.charCodeAt(at - 1) - 97]?.includes(letters.charAt(at)));
      if (odd === before && piece.length > 3) inWords += piece.length;
      odd += Number(joined && piece.length < 3);
    }
    joined = !separates;
  }
  return { odd, inWords };
}

export const isMaskable = (value: string): boolean => value.length >= MIN_LENGTH && !STAND_IN.test(value);

const isOwnValue = (value: string): boolean =>
  value.length >= 8 && isMaskable(value) && !ADDRESS_OR_PATH.test(value) && !MODEL_ID.test(value);

/** `wordShare` is how much of it may read as words. */
export function looksGenerated(value: string, wordShare = 0.55): boolean {
  const sample = value.slice(0, SAMPLED);
  if (!isOwnValue(value) || /\s/.test(value) || SYNTAX.test(value) || ABOUT_A_SECRET.test(value)) return false;
  if (!/[A-Za-z]/.test(sample) || FILLER.test(sample)) return false;
  if (HEX.test(sample)) return true;
  const { odd, inWords } = spelling(sample);
  const symbols = sample.replace(/[\p{L}\d]/gu, '').length;
  return odd >= Math.max(3, sample.length / 6) && inWords < wordShare * sample.length && symbols < 0.5 * sample.length;
}

/** A password as people make one: `hunter22`, `Summer2024!`. */
export const looksChosen = (value: string): boolean =>
  /^(?=.*\d)(?=.*[A-Za-z]{3})(?!\w*(?:8|16|32|64)[A-Z][a-z]+$)[\p{L}\d!@#$%^&*?+]+$/u.test(value) &&
  isOwnValue(value) &&
  !FILLER.test(value);

/** A word, an identifier or a model's id, such as `rabbitmq`, `access_token` or `gpt-4o`. Other text may well hold it. */
export const readsAsWord = (value: string): boolean =>
  MODEL_ID.test(value) || (/^[\p{L}_.]+$/u.test(value) && !looksGenerated(value));
