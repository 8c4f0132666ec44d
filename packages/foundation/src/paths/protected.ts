import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readTextFile } from '../files/index.ts';
import { isFolder } from './inspect.ts';
import { expandHome, isInside, realPath } from './resolve.ts';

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
export function protectedPaths(root: string, userHome: string): string[] {
  const hooks = gitHooksFolder(root, userHome);
  const paths = [...PROTECTED_NAMES.map((name) => join(root, name)), ...(hooks && hooks !== root ? [hooks] : [])];
  const all = [...new Set([...paths, ...paths.map((path) => realPath(path))])];
  return all.filter((path) => !all.some((other) => other !== path && isInside(path, other)));
}

/** The folder that `core.hooksPath` names. The files are read directly: asking git would cost a process per call. */
function gitHooksFolder(root: string, userHome: string): string | undefined {
  let top = root;
  while (!existsSync(join(top, '.git'))) {
    if (top === dirname(top)) return undefined;
    top = dirname(top);
  }
  const configs = [join(sharedGitFolder(top), 'config'), `${userHome}/.gitconfig`, `${userHome}/.config/git/config`];
  for (const config of configs) {
    const settings = readTextFile(config)?.matchAll(/^[ \t]*(?:\[core\][ \t]*)?hookspath[ \t]*=[ \t]*"?([^"#;\n]+)/gim);
    const value = [...(settings ?? [])].at(-1)?.[1]?.trim();
    if (value) return resolve(top, expandHome(value, userHome));
  }
  return undefined;
}

/** In a worktree or a submodule, `.git` is a file that names the real folder. */
function sharedGitFolder(top: string): string {
  const dotGit = join(top, '.git');
  if (isFolder(dotGit)) return dotGit;
  const own = resolve(top, readTextFile(dotGit)?.replace('gitdir:', '').trim() ?? '');
  return resolve(own, readTextFile(join(own, 'commondir'))?.trim() ?? '');
}
