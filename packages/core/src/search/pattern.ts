import { ToolError } from '@tongs/foundation';
import picomatch from 'picomatch';

const MAX_LENGTH = 4096;
/** picomatch backtracks, so each further star multiplies the time that a name can take. */
const MAX_STARS = 5;

function checkLimits(glob: string): void {
  if (glob.length > MAX_LENGTH) throw new ToolError('The glob is over the limit of 4,096 characters.');
  const isStarry = (stars: RegExp) => (part: string) => (part.match(stars)?.length ?? 0) > MAX_STARS;
  if (glob.split(/[/,|]/).some(isStarry(/\*+/g)) || glob.split(/[,|]/).some(isStarry(/\*\*/g)))
    throw new ToolError(
      `The glob is over the limit of ${MAX_STARS} * in a name, or ${MAX_STARS} ** in a path. Use fewer.`,
    );
}

/** Folders such as `app/(shop)` are common, and a bare group means nothing in a glob. */
const literalGroups = (glob: string): string => glob.replace(/(?<![@!?*+\\])\(([^()|]*)\)/g, '\\($1\\)');

/**
 * Matches relative paths. As in .gitignore, a pattern without a slash matches at any depth, and `!` excludes.
 * ripgrep's own `--glob` is of no use here: it overrides the ignore rules.
 */
export function globMatcher(glob: string): (path: string) => boolean {
  checkLimits(glob);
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
