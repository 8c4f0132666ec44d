import { type FSWatcher, readFileSync, watch } from 'node:fs';
import { join } from 'node:path';
import { repositoryAround } from '@tongs/foundation/paths';

/** A detached head shows as its commit. The reftable format keeps only a placeholder in this file. */
function branchIn(gitFolder: string): string | undefined {
  const head = readFileSync(join(gitFolder, 'HEAD'), 'utf8');
  return (head.match(/^ref: refs\/heads\/([^.].*)/) ?? head.match(/^([\da-f]{7})/))?.[1];
}

/** Nothing outside a repository, or if git's files cannot be read. */
export function branchAt(folder: string): string | undefined {
  try {
    const own = repositoryAround(folder)?.own;
    return own && branchIn(own);
  } catch {
    return undefined;
  }
}

/** Follows the checked-out branch through git's own files, without starting a process. */
export class BranchWatcher {
  readonly #root: string;
  readonly #onChange: (branch: string | undefined) => void;
  #branch: string | undefined;
  #watcher: FSWatcher | undefined;

  constructor(root: string, onChange: (branch: string | undefined) => void) {
    this.#root = root;
    this.#onChange = onChange;
  }

  /** Also finds a repository that was made since the last look. */
  refresh(): undefined {
    let branch: string | undefined;
    try {
      const folder = repositoryAround(this.#root)?.own;
      if (folder) {
        branch = branchIn(folder);
        this.#watcher ??= watch(folder, { persistent: false }, (_, name) => name === 'HEAD' && this.refresh()).on(
          'error',
          () => this.close(),
        );
      }
    } catch {
      // The status line can do without the branch, and the next refresh tries again.
      this.close();
    }
    if (branch !== this.#branch) this.#onChange(branch);
    this.#branch = branch;
  }

  close(): void {
    this.#watcher?.close();
    this.#watcher = undefined;
  }
}
