// A CI checkout leaves its token in a header of git's settings, and people paste theirs into a remote's address.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isInside, type RepositoryFolders, readableEntries } from '@tongs/foundation/paths';
import type { Bind } from '../part.ts';
import { storeCopy } from '../stand-ins.ts';
import { type Contents, readContents } from './contents.ts';

const LOGINS = /(?<=https?:\/\/)[^/\s"]+@|^[ \t]*(?:extraheader|[\w-]*(?:token|password))[ \t]*=.*$/gim;

const withoutLogins = (bytes: Buffer): Buffer => Buffer.from(bytes.toString('latin1').replace(LOGINS, ''), 'latin1');

export function dropLogins(given: Contents): void {
  for (const [name, file] of given)
    if (name === 'config' || name.endsWith('config.worktree'))
      given.set(name, { ...file, bytes: withoutLogins(file.bytes) });
}

/** Covers the settings of the submodules and worktrees that have no private folder, with copies in `scratch`. */
export function coverLogins(repositories: RepositoryFolders[], scratch: string): Bind[] {
  const copied = new Set(repositories.map(({ own }) => own));
  const outermost = repositories.filter(
    ({ shared }) => !repositories.some((other) => other.shared !== shared && isInside(shared, other.shared)),
  );
  return outermost.flatMap((repository) => {
    const { shared } = repository;
    const names = gitFoldersIn(shared, '')
      .filter((folder) => !copied.has(join(shared, folder)))
      .flatMap((folder) => [`${folder}/config`, `${folder}/config.worktree`]);
    return [...readContents(repository, shared, names)].flatMap(([name, { bytes }]) => {
      const clean = withoutLogins(bytes);
      return clean.equals(bytes) ? [] : { path: join(shared, name), source: storeCopy(clean, scratch) };
    });
  });
}

function gitFoldersIn(shared: string, gitFolder: string): string[] {
  // A submodule's name may have slashes.
  const below = (folder: string): string[] =>
    readableEntries(join(shared, folder))
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => join(folder, name))
      .flatMap((path) =>
        existsSync(join(shared, path, 'HEAD')) ? [path, ...gitFoldersIn(shared, path)] : below(path),
      );
  return ['modules', 'worktrees'].flatMap((name) => below(join(gitFolder, name)));
}
