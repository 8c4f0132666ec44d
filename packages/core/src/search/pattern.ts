import picomatch from 'picomatch';

/** Folders such as `app/(shop)` are common, and a bare group means nothing in a glob. */
const literalGroups = (glob: string): string => glob.replace(/(?<![@!?*+\\])\(([^()|]*)\)/g, '\\($1\\)');

/**
 * Matches relative paths. As in .gitignore, a pattern without a slash matches at any depth, and `!` excludes.
 * ripgrep's own `--glob` is of no use here: it overrides the ignore rules.
 */
export function globMatcher(glob: string): (path: string) => boolean {
  const excludes = glob.startsWith('!');
  const pattern = literalGroups(glob.slice(excludes ? 1 : 0)).replace(/\/$/, '/**');
  const matches = picomatch(pattern.includes('/') ? pattern : `**/${pattern}`, { dot: true });
  return (path) => matches(path) !== excludes;
}

/** Splits off the folders before the first wildcard: they are where the search starts, and what it needs leave for. */
export function splitGlob(glob: string): { folder: string; rest: string } {
  const { base, glob: rest, negated } = picomatch.scan(glob, { unescape: true });
  if (negated || !glob.includes('/')) return { folder: '.', rest: glob };
  return rest ? { folder: base || '.', rest: `./${rest}` } : { folder: base, rest: '**' };
}
