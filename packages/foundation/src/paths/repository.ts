import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readTextFile } from '../files/index.ts';
import { isFolder, readableEntries } from './inspect.ts';
import { realPath } from './resolve.ts';

export interface RepositoryFolders {
  /** The top of the working tree. */
  top: string;
  /** Holds this tree's index. */
  own: string;
  /** Holds the settings and hooks, which all worktrees share. */
  shared: string;
}

/** The git repository that a folder lies in. The files are read directly: asking git would cost a process per call. */
export function repositoryAround(folder: string): RepositoryFolders | undefined {
  const dotGit = join(folder, '.git');
  if (!existsSync(dotGit)) return folder === dirname(folder) ? undefined : repositoryAround(dirname(folder));
  // In a worktree or a submodule, `.git` is a file that names the real folder.
  const named = isFolder(dotGit) ? undefined : readTextFile(dotGit)?.replace('gitdir:', '').trim();
  const own = realPath(resolve(folder, named ?? '.git'));
  return { top: folder, own, shared: realPath(resolve(own, readTextFile(join(own, 'commondir'))?.trim() ?? '')) };
}

/** The branches that other worktrees have checked out, and so are theirs to move. */
export function branchesElsewhere({ own, shared }: RepositoryFolders): Set<string> {
  const linked = readableEntries(join(shared, 'worktrees')).map(({ name }) => join(shared, 'worktrees', name));
  const others = [shared, ...linked].filter((folder) => folder !== own);
  return new Set(others.flatMap((folder) => /^ref: (.+)/.exec(readTextFile(join(folder, 'HEAD')) ?? '')?.[1] ?? []));
}
