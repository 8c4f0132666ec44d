import { cpSync, mkdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { isInside, type RepositoryFolders } from '@tongs/foundation/paths';
import { git, recordsOf } from '@tongs/foundation/processes';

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

  async standIn(
    { top: root, own }: RepositoryFolders,
    hidden: string[],
  ): Promise<{ index: string; copy: string } | undefined> {
    const index = join(own, 'index');
    const inProject = hidden.filter((path) => isInside(path, root)).map((path) => relative(root, path) || '.');
    const stats = inProject.length && statSync(index, { throwIfNoEntry: false });
    if (!stats) return undefined;
    const key = [stats.ino, stats.ctimeMs, ...inProject].join('\0');
    const previous = this.#copies.get(root);
    if (previous?.key !== key) {
      // Without the copy the sandbox is as tight; only git's view is poorer.
      this.#copies.set(root, { key, copy: this.#copy(index, inProject).catch(() => undefined) });
      const stale = await previous?.copy;
      if (stale) rmSync(stale, { force: true });
    }
    const copy = await this.#copies.get(root)?.copy;
    return copy ? { index, copy } : undefined;
  }

  async #copy(index: string, hidden: string[]): Promise<string | undefined> {
    // In an empty tree git has no file to compare, and so runs none of the repository's filters.
    const empty = join(this.#folder, 'empty');
    mkdirSync(empty, { recursive: true });
    const flags = [
      '--work-tree=.',
      `--git-dir=${dirname(index)}`,
      '--literal-pathspecs',
      '-c',
      'core.splitIndex=false',
    ];
    const call = { cwd: empty, env: this.#env };
    const tracked = recordsOf(await git([...flags, 'ls-files', '-z', '--', ...hidden], call));
    if (!tracked.length) return undefined;
    const copy = join(this.#folder, `index-${++this.#count}`);
    const { atime, mtime } = statSync(index);
    cpSync(index, copy);
    await git([...flags, 'update-index', '--assume-unchanged', '--', ...tracked], {
      ...call,
      variables: { GIT_INDEX_FILE: copy },
    });
    // By this time git tells which files may have changed unnoticed.
    utimesSync(copy, atime, mtime);
    return copy;
  }
}
