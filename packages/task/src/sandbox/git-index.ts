import { cpSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isFolder, isInside } from '@tongs/foundation/paths';
import { findProgram, outputOf } from '../executors/index.ts';

/**
 * `git diff` gives up on a tracked file that it cannot read. So the sandbox shows git a copy of
 * the index in which the hidden files count as unchanged.
 */
export class IndexCopies {
  readonly #folder: string;
  readonly #env: NodeJS.ProcessEnv;
  readonly #copies = new Map<string, { key: string; copy: Promise<string | undefined> }>();
  #count = 0;

  constructor(folder: string, env: NodeJS.ProcessEnv) {
    this.#folder = folder;
    this.#env = env;
  }

  async standIn(root: string, hidden: string[]): Promise<{ index: string; copy: string } | undefined> {
    const index = join(root, '.git/index');
    const inProject = hidden.filter((path) => isInside(path, root));
    const stats = inProject.length && isFolder(join(root, '.git')) && statSync(index, { throwIfNoEntry: false });
    if (!stats) return undefined;
    const key = [stats.ino, stats.ctimeMs, ...inProject].join('\0');
    const previous = this.#copies.get(root);
    if (previous?.key !== key) {
      // Without the copy the sandbox is as tight; only git's view is poorer.
      this.#copies.set(root, { key, copy: this.#copy(root, index, inProject).catch(() => undefined) });
      const stale = await previous?.copy;
      if (stale) rmSync(stale, { force: true });
    }
    const copy = await this.#copies.get(root)?.copy;
    return copy ? { index, copy } : undefined;
  }

  async #copy(root: string, index: string, hidden: string[]): Promise<string | undefined> {
    const inert = ['core.fsmonitor=false', 'core.hooksPath=/dev/null', 'core.splitIndex=false'].flatMap((setting) => [
      '-c',
      setting,
    ]);
    const git = [findProgram('git', this.#env) ?? 'git', '-C', root, '--literal-pathspecs', ...inert];
    const tracked = (await outputOf([...git, 'ls-files', '-z', '--', ...hidden], this.#env)).split('\0').slice(0, -1);
    if (!tracked.length) return undefined;
    const copy = join(this.#folder, `index-${++this.#count}`);
    cpSync(index, copy, { preserveTimestamps: true });
    await outputOf([...git, 'update-index', '--assume-unchanged', '--', ...tracked], {
      ...this.#env,
      GIT_INDEX_FILE: copy,
    });
    return copy;
  }
}
