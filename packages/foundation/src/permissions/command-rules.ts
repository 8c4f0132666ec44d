import type { SimpleCommand } from '../commands/index.ts';
import { literalPieces, matchesWildcard, type Rule } from './rule.ts';

/** `ls:*` is the older spelling of `ls *`. Quotes do not count, since a command is matched without its own. */
const normalised = (text: string): string =>
  text
    .replace(/:\*$/, ' *')
    .replace(/["']/g, '')
    .replace(/[ \t]+/g, ' ');

/** The words before a rule's first wildcard. */
export const fixedWords = ({ pattern = '' }: Rule): string[] =>
  (literalPieces(normalised(pattern))[0] ?? '').split(' ').filter(Boolean);

const isExact = ({ pattern }: Rule): boolean => pattern !== undefined && literalPieces(pattern).length === 1;

function matchesText(rule: Rule, text: string): boolean {
  if (rule.pattern === undefined) return true;
  const pattern = normalised(rule.pattern);
  const plain = text.replace(/["']/g, '').replace(/[ \t]+/g, ' ');
  if (matchesWildcard(pattern, plain) || (pattern.endsWith(' *') && matchesWildcard(pattern.slice(0, -2), plain)))
    return true;
  // `npm run test:*` also means the scripts whose names start with `test:`.
  return rule.pattern.endsWith(':*') && matchesWildcard(`${pattern.slice(0, -2)}:*`, plain);
}

/** Whether the rule is this very line, which then counts as named with all that it does. */
export const isLine = (rule: Rule, line: string): boolean =>
  isExact(rule) && literalPieces(rule.pattern ?? '')[0] === line.trim();

export function allows(rule: Rule, command: SimpleCommand): boolean {
  if (!matchesText(rule, command.text) && !matchesText(rule, command.written)) return false;
  if (command.risk !== 'dangerous' || isExact(rule)) return true;
  const words = fixedWords(rule);
  return command.signature.every((word) => words.includes(word));
}

const eachFlag = (words: string[]): string[] =>
  words.flatMap((word) =>
    /^-\w+$/.test(word) ? [...word.slice(1)].map((letter) => `-${letter}`) : word.startsWith('-') ? word : [],
  );
const operands = (words: string[]): string[] => words.filter((word) => !word.startsWith('-'));

/** A deny or ask rule sees through prefixes and global options, and takes flags in any order. */
export function restricts(rule: Rule, command: SimpleCommand): boolean {
  const words = command.args.map(({ value }) => value);
  if ([command.written, command.text, words.join(' ')].some((text) => matchesText(rule, text))) return true;
  const wanted = fixedWords(rule);
  const pieces = literalPieces(normalised(rule.pattern ?? ''));
  if (!wanted.length || pieces.length > 2 || pieces[1]) return false;
  const [given, flags] = [operands(words), eachFlag(words)];
  return (
    operands(wanted).every((word, index) => given[index] === word) &&
    (!isExact(rule) || given.length === operands(wanted).length) &&
    eachFlag(wanted).every((flag) => flags.includes(flag)) &&
    (!isExact(rule) || eachFlag(wanted).length > 0)
  );
}

/** Whether the rule could match once the command runs: through a word not known yet, or as code handed to a program. */
export function mayRestrict(rule: Rule, { args, risk }: SimpleCommand): boolean {
  const wanted = fixedWords(rule);
  const firstUnknown = args.findIndex(({ known }) => !known);
  if (
    firstUnknown >= 0 &&
    operands(wanted)
      .slice(0, firstUnknown)
      .every((word, index) => args[index]?.value === word)
  ) {
    const longer =
      isExact(rule) && operands(args.filter(({ known }) => known).map(({ value }) => value)).length > wanted.length;
    if (!longer) return true;
  }
  if (risk === 'safe' || !wanted.length) return false;
  const tokens = (text: string): string =>
    ` ${text
      .split(/[^\w.-]+/)
      .filter(Boolean)
      .join(' ')} `;
  const isCommit = args[0]?.value === 'git' && args[1]?.value === 'commit';
  const handedOn = risk === 'caution' && wanted.length === 1 ? [] : args.slice(1);
  return !isCommit && tokens(handedOn.map(({ value }) => value).join(' ')).includes(tokens(wanted.join(' ')));
}
