import { cpSync, statSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { readTextFile } from '@tongs/foundation/files';
import {
  isFolder,
  isInside,
  PUBLIC_FILE_GLOBS,
  type RepositoryFolders,
  readableEntries,
  realPath,
  SECRET_FILE_GLOBS,
} from '@tongs/foundation/paths';

/**
 * `git log -p` and `git show` print what was committed of a hidden file. So the sandbox shows git a copy of
 * `.git/info` whose attributes make such files count as binary.
 */
export class AttributeCopies {
  readonly #folder: string;
  readonly #copies = new Map<string, string>();

  constructor(folder: string) {
    this.#folder = folder;
  }

  standIn({ top: root, shared }: RepositoryFolders, hidden: string[]): { info: string; copy: string } | undefined {
    const info = join(shared, 'info');
    if (!isFolder(info) || realPath(info) !== info) return undefined;
    const inProject = hidden.filter((path) => isInside(path, root));
    const stamps = readableEntries(info).map(
      ({ name }) => statSync(join(info, name), { throwIfNoEntry: false })?.ctimeMs,
    );
    const key = [root, ...stamps, ...inProject].join('\0');
    const known = this.#copies.get(key);
    if (known) return { info, copy: known };

    const copy = join(this.#folder, `info-${this.#copies.size}`);
    // Were a link copied as one, the attributes would be written through it.
    cpSync(info, copy, { recursive: true, filter: (path) => path !== join(info, 'attributes') });
    const lines = [
      ...SECRET_FILE_GLOBS.map((glob) => `${glob} -diff`),
      ...PUBLIC_FILE_GLOBS.map((glob) => `${glob} !diff`),
      readTextFile(join(info, 'attributes')) ?? '',
      ...inProject.map((path) => `${patternFor(root, path)} -diff`),
    ];
    writeFileSync(join(copy, 'attributes'), `${lines.join('\n')}\n`);
    this.#copies.set(key, copy);
    return { info, copy };
  }
}

const patternFor = (root: string, path: string): string =>
  JSON.stringify(`/${relative(root, path).replace(/[\\*?[]/g, '\\$&')}${isFolder(path) ? '/**' : ''}`);
