import { UserError } from '@tongs/foundation';
import { shellQuote } from '@tongs/foundation/text';

const PLAIN = /^[\w@%+:,./-]*$/;
/** Here-documents, backticks, expansions and comments have quoting rules of their own. */
const TOKEN = /\\.|\$\{\w+\}|<<|\$\(\(|\$[({['[]|\(\(|\[\[|(?<=^|\s)#|\bcase\b|[`'"()]/gsy;

type Quoting = 'none' | 'single' | 'double';

/** Writes words so that the shell reads them as text where they follow `before`, inside quotes or not. */
export function asShellText(words: string[], before: string): string {
  if (words.every((word) => PLAIN.test(word)) && !/[$\\]$/.test(before)) return words.join(' ');
  const whole = shellQuote(words.join(' '));
  switch (quotingAfter(before)) {
    case 'none':
      return words.map(shellQuote).join(' ');
    case 'single':
      return `'${whole}'`;
    case 'double':
      return `"${whole}"`;
    case undefined:
      throw new UserError(
        `The argument ${whole} cannot be put safely into the skill's command "${before}…". Use only letters, digits and - _ . / : in it.`,
      );
  }
}

/** Nothing where it cannot be told for sure. */
function quotingAfter(line: string): Quoting | undefined {
  const open: string[] = [];
  for (let at = 0; at < line.length; ) {
    const inside = open.at(-1);
    if (inside === "'") {
      if (line[at++] === "'") open.pop();
      continue;
    }
    TOKEN.lastIndex = at;
    const token = TOKEN.exec(line)?.[0] ?? (line[at] as string);
    at += token.length;
    if (token === '\\' || (token === '$' && at === line.length)) return undefined;
    if (['`', '$((', '${', '$[', "$'"].includes(token)) return undefined;
    if (token === '$(') open.push('(');
    else if (inside === '"') {
      if (token === '"') open.pop();
    } else if (['<<', '((', '[[', '#', 'case'].includes(token)) return undefined;
    else if (["'", '"', '('].includes(token)) open.push(token);
    else if (token === ')') open.pop();
  }
  return open.at(-1) === "'" ? 'single' : open.at(-1) === '"' ? 'double' : 'none';
}

/** Splits typed arguments at spaces. Quotes around a word, or after its `=`, keep it together. */
export function splitArguments(typed: string): string[] {
  const words = typed.matchAll(/(-[\w-]+=)?(?:"((?:[^"\\]|\\.)*)"|'([^']*)')(?=\s|$)|\S+/gs);
  return [...words].map(([bare, flag = '', double, single]) => {
    const quoted = double?.replace(/\\(["\\])/g, '$1') ?? single;
    return quoted === undefined ? bare : flag + quoted;
  });
}
