import { escapeRegExp } from '../text/index.ts';

const TOKEN = /\\.|\*+|\?|\[[!^]?[^\]]+\]|[^\\*?[]+|./gs;
const ANY_FOLDERS = /(?<=^|\/)\*\*\//;

/** The source of a regular expression for a gitignore-style pattern, in which only `**` crosses a slash. */
export function globSource(glob: string): string {
  const plain = glob.replace(/\\./gs, (pair) => (pair === '\\/' ? '/' : pair)).replace(/(?<=^|\/)\*\*$/, '**/*');
  const stretches = plain.split(ANY_FOLDERS).map((stretch) => stretch.split('/').map(nameSource).join('/'));
  return withGaps(stretches, '[^/]*/');
}

function nameSource(glob: string): string {
  const pieces = [''];
  for (const token of glob.match(TOKEN) ?? []) {
    if (token.startsWith('*')) pieces.push('');
    else pieces[pieces.length - 1] += tokenSource(token);
  }
  return withGaps(pieces, '[^/]');
}

/**
 * Any number of `step` may lie between the pieces. A piece in the middle is taken where it first fits, since a later
 * place can match no more, and trying every combination of places would take exponential time.
 */
function withGaps([first = '', ...rest]: string[], step: string): string {
  const gapBefore = (piece: string, index: number): string =>
    index < rest.length - 1 ? `(?:(?!${piece})${step})*` : `(?:${step})*`;
  return first + rest.map((piece, index) => gapBefore(piece, index) + piece).join('');
}

function tokenSource(token: string): string {
  if (token === '?') return '[^/]';
  if (token.length > 2 && token.startsWith('[')) return bracketSource(token);
  return escapeRegExp(token.length === 2 && token.startsWith('\\') ? token.slice(1) : token);
}

function bracketSource(bracket: string): string {
  const source = bracket.replaceAll('\\', '\\\\').replace(/^\[!/, '[^');
  const reversedRange = [...bracket.matchAll(/(.)-([^\]])/g)].some(([, from = '', to = '']) => from > to);
  return reversedRange ? escapeRegExp(bracket) : source;
}

/** Matches a file name in any letter case, as some file systems do. It is compiled at its first use. */
export function nameMatcher(globs: readonly string[]): Pick<RegExp, 'test'> {
  let expression: RegExp | undefined;
  return {
    test(name) {
      expression ??= new RegExp(`^(?:${globs.map(globSource).join('|')})$`, 'is');
      return expression.test(name);
    },
  };
}
