import { dirname, join, relative } from 'node:path';
import type { Tree } from '../contracts/scope.ts';
import type { DiskView } from '../disk/index.ts';
import { spillFolder } from '../files/index.ts';
import { homeCredentials, isFolder, isInside, isSecretFile, PROTECTED_NAMES, protectedPaths } from '../paths/index.ts';
import { rootsAround } from '../project/place.ts';
import type { Fixtures } from '../secrets/fixtures.ts';

export type Protection = 'secret' | 'outside' | 'executed';

export interface Folders {
  /** `$TONGS_HOME`. */
  home: string;
  userHome: string;
  tree: Tree;
  /** Where the agent's relative paths start. */
  cwd: string;
  added: string[];
  readable: string[];
  disk: DiskView;
}

/** Tells which protection a resolved path falls under. One lasts for one call, since the files may change. */
export class Zones {
  readonly folders: Folders;
  readonly isFixture: (path: string) => boolean;
  #executed: string[] | undefined;

  constructor(folders: Folders, fixtures: Fixtures) {
    this.folders = folders;
    this.isFixture = (path) => fixtures.has(path, folders.tree.root);
  }

  protection(path: string, writing: boolean): Protection | undefined {
    const { tree, added, userHome, disk } = this.folders;
    if (disk.isTemporary(path)) return undefined;
    if (this.isSecret(path)) return 'secret';
    const holds = (folder: string): boolean => isInside(path, folder);
    if (!writing) return [...rootsAround(tree), ...added].some(holds) || this.isReadable(path) ? undefined : 'outside';
    const top = [tree.root, ...added].find(holds);
    if (!top) return 'outside';
    this.#executed ??= protectedPaths(tree, userHome);
    const names = relative(top, path).toLowerCase().split('/');
    const executed =
      names.some((name) => PROTECTED_NAMES.includes(name)) || this.#executed.some((top) => isInside(path, top));
    return executed ? 'executed' : undefined;
  }

  isSecret(path: string): boolean {
    const { home, userHome, tree } = this.folders;
    // A folder named `.env` is a Python environment, but one named `.ssh` holds keys.
    if (isSecretFile(path) && (!isFolder(path) || isSecretFile(join(path, 'file'))) && !this.isFixture(path))
      return true;
    if (homeCredentials(userHome).some((store) => isInside(path, store))) return true;
    const inWorktree = tree.root !== home && isInside(tree.root, home) && isInside(path, tree.root);
    return isInside(path, home) && !inWorktree && !this.isReadable(path);
  }

  /** Long output, the folders of loaded skills, the user's own instructions, and what is installed. */
  isReadable(path: string): boolean {
    const { home, userHome, readable, disk } = this.folders;
    if (path.endsWith('.md') && [home, join(userHome, '.claude')].includes(dirname(path))) return true;
    return [spillFolder(home), ...readable].some((folder) => isInside(path, folder)) || disk.shows(path);
  }
}
