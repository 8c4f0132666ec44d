// Whether a script for sed or awk can do no more than print. What these patterns do not recognise is not safe.

/** The text up to a delimiter. Implementations differ on a delimiter inside brackets, so none may stand there. */
const upTo = (delimiter: string): string =>
  `(?:\\\\.|\\[\\^?(?:\\[:\\w+:\\]|(?!${delimiter})[^\\][\\n])+\\]|(?!${delimiter})[^\\\\[\\n])*${delimiter}`;

const ADDRESS = `(?:\\d+(?:~\\d+)?|\\+\\d+|\\$|/${upTo('/')}I?)`;
const SUBSTITUTION = `s([/|#,:@!])${upTo('\\1')}(?:\\\\.|(?!\\1)[^\\\\\\n])*\\1[gpiI\\d]*`;
const TRANSLITERATION = 'y/[\\w ,.-]*/[\\w ,.-]*/';
const SED_COMMAND = new RegExp(
  `[\\s;]*(?:${ADDRESS}(?:,${ADDRESS})?)? *!? *(?:[{}]|(?:${SUBSTITUTION}|${TRANSLITERATION}|[pPdDnNgGhHxlqQ=])(?= *(?:[;}\\n]|$)))[\\s;]*`,
  'gy',
);

export const sedOnlyPrints = (script: string): boolean => script.replace(SED_COMMAND, '') === '';

export function awkOnlyPrints(program: string): boolean {
  if (/system|getline|ARGV|SYMTAB|ENVIRON|@|\\\n/.test(program)) return false;
  // Where a quote may stand in a pattern or a comment, the strings cannot be told from the code.
  const unclear = /[/#]/.test(program);
  const code = unclear ? program : program.replace(/"(?:\\.|[^"\\])*"/g, '""');
  // Only in a `print` statement do these signs redirect.
  const printing = code.match(unclear ? /print.*/s : /print[^;}]*/g)?.join() ?? '';
  return !/>|(?<!\|)\|(?!\|)/.test(printing);
}
