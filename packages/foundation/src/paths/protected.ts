import { join, relative, resolve } from 'node:path';
import type { Tree } from '../contracts/scope.ts';
import { readTextFile } from '../files/index.ts';
import { isLink, readableEntries, statOf } from './inspect.ts';
import { repositoryAround } from './repository.ts';
import { expandHome, isInside, realPath } from './resolve.ts';

const HOOKS_PATH = /^[ \t]*(?:\[core\][ \t]*)?hookspath[ \t]*=[ \t]*"?([^"#;\s][^"#;\n]*)/gim;
const INCLUDE_PATH = /^[ \t]*\[include[^\n]*?\]\s*path[ \t]*=[ \t]*"?([^"#;\s][^"#;\n]*)/gim;

/** What is written under these names later runs with the user's rights. */
export const PROTECTED_NAMES = [
  '.git',
  '.tongs',
  '.claude',
  '.agents',
  '.husky',
  '.mcp.json',
  'tongs.yaml',
  'tongs.yml',
];

/** The paths that nothing may write unasked, whether or not they exist, and where those that are links lead. */
export function protectedPaths({ root, parent }: Tree, userHome: string): string[] {
  // What is written in a worktree is merged into its parent.
  const inherited = parent
    ? protectedPaths(parent, userHome).flatMap((path) =>
        isInside(path, parent.root) ? join(root, relative(parent.root, path)) : [],
      )
    : [];
  const own = PROTECTED_NAMES.map((name) => join(root, name));
  const others = [...runByGit(root, userHome), ...inherited];
  // The root is a real path, so of the names in it only links lead elsewhere.
  const all = [...new Set([...own, ...others, ...[...own.filter(isLink), ...others].map((path) => realPath(path))])];
  return all.filter((path) => !all.some((other) => other !== path && isInside(path, other)));
}

/** The hooks folder, the scripts that its links lead to, and the files that the repository's settings include. */
function runByGit(root: string, userHome: string): string[] {
  const repository = repositoryAround(root);
  if (!repository) return [];
  const { top, shared } = repository;
  const config = configAt(join(shared, 'config'));
  const included = pathsSet(config, INCLUDE_PATH, shared, userHome);
  const personal = [`${userHome}/.config/git/config`, `${userHome}/.gitconfig`].map(configAt);
  const configs = [...personal, config, ...included.map(configAt)];
  const hooks = configs.flatMap((text) => pathsSet(text, HOOKS_PATH, top, userHome)).at(-1) ?? join(shared, 'hooks');
  const links = readableEntries(hooks).flatMap((entry) => (entry.isSymbolicLink() ? join(hooks, entry.name) : []));
  return [hooks, ...links, ...included].filter((path) => !isInside(root, realPath(path)));
}

const configAt = (path: string): string => (statOf(path)?.isFile() && readTextFile(path)) || '';

function pathsSet(config: string, setting: RegExp, base: string, userHome: string): string[] {
  return [...config.matchAll(setting)].map(([, value = '']) => resolve(base, expandHome(value.trim(), userHome)));
}
