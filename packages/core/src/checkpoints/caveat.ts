import { basename } from 'node:path';
import type { Risk } from '@tongs/foundation';
import { isInside, shownPath } from '@tongs/foundation/paths';
import type { Lookout } from './lookout.ts';

const MAX_NAMED = 3;

/** What undo will not cover of a command outside the sandbox, for its approval. Empty if it covers all that is known. */
export function caveatOf(lookout: Lookout, root: string, mentions: string[], risk: Risk): string {
  const mayTouchAll = risk === 'unknown' || risk === 'dangerous';
  const isMentioned = (path: string): boolean => mentions.some((each) => isInside(each, path) || isInside(path, each));
  const gaps = [
    ...lookout.uncovered().filter(({ path }) => mayTouchAll || path === root || isMentioned(path)),
    ...lookout
      .histories()
      .filter(isMentioned)
      .map((path) => ({ path, why: "it holds a repository's history" })),
  ];
  const parts = gaps.slice(0, MAX_NAMED).map(({ path, why }) => `${shownPath(root, path) || basename(root)} (${why})`);
  if (gaps.length > MAX_NAMED) parts.push(`${gaps.length - MAX_NAMED} more`);
  if (mentions.some((path) => ![root, '/dev', ...(lookout.added() ?? [])].some((folder) => isInside(path, folder))))
    parts.push('what lies outside the project');
  return parts.length ? `Undo will not cover ${parts.join(', or ')}.` : '';
}
