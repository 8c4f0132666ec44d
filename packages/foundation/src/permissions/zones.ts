import { dirname, join, relative } from 'node:path';
import { spillFolder } from '../files/index.ts';
import { homeCredentials, isFolder, isInside, isSecretFile, PROTECTED_NAMES, protectedPaths } from '../paths/index.ts';

export type Protection = 'secret' | 'outside' | 'executed';

export interface Folders {
  /** `$TONGS_HOME`. */
  home: string;
  userHome: string;
  /** The project, and the tree in which this agent works: the project again, or a worktree. */
  project: string;
  root: string;
  added: string[];
  readable: string[];
}

/** Tells which protection a resolved path falls under. One lasts for one call, since the files may change. */
export class Zones {
  readonly folders: Folders;
  #executed: string[] | undefined;

  constructor(folders: Folders) {
    this.folders = folders;
  }

  protection(path: string, writing: boolean): Protection | undefined {
    if (this.isSecret(path)) return 'secret';
    const { root, added, project } = this.folders;
    const tree = [root, ...added].find((folder) => isInside(path, folder));
    if (!writing) return tree || isInside(path, project) || this.isReadable(path) ? undefined : 'outside';
    if (!tree) return 'outside';
    this.#executed ??= protectedPaths(root, this.folders.userHome, project);
    const names = relative(tree, path).toLowerCase().split('/');
    const executed =
      names.some((name) => PROTECTED_NAMES.includes(name)) || this.#executed.some((top) => isInside(path, top));
    return executed ? 'executed' : undefined;
  }

  isSecret(path: string): boolean {
    const { home, userHome, root } = this.folders;
    // A folder named `.env` is a Python environment, but one named `.ssh` holds keys.
    if (isSecretFile(path) && (!isFolder(path) || isSecretFile(join(path, 'file')))) return true;
    if (homeCredentials(userHome).some((store) => isInside(path, store))) return true;
    const inWorktree = root !== home && isInside(root, home) && isInside(path, root);
    return isInside(path, home) && !inWorktree && !this.isReadable(path);
  }

  /** Long output, the folders of loaded skills, and the user's own instructions. */
  isReadable(path: string): boolean {
    const { home, userHome, readable } = this.folders;
    if (path.endsWith('.md') && [home, join(userHome, '.claude')].includes(dirname(path))) return true;
    return [spillFolder(home), ...readable].some((folder) => isInside(path, folder));
  }
}
