export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

const TOKEN = /\\.|(?<=^|\/)\*\*(?:\/|$)|\*+|\?|\[[!^]?[^\]/]+\]|[^\\*?[/]+|./gs;

/** The source of a regular expression for a gitignore-style pattern, in which only `**` crosses a slash. */
export function globSource(glob: string): string {
  return glob.replace(TOKEN, (token: string, offset: number) => {
    if (token === '**/') return '(?:.*/)?';
    if (token === '**' && offset + 2 === glob.length) return '.*';
    if (token.startsWith('*')) return '[^/]*';
    if (token === '?') return '[^/]';
    if (token.length > 2 && token.startsWith('[')) return bracketSource(token);
    return escapeRegExp(token.length === 2 && token.startsWith('\\') ? token.slice(1) : token);
  });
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
