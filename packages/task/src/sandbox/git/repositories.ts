import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { CommandSpec } from '@tongs/foundation';
import { isFolder, isInside, type RepositoryFolders, repositoryAround } from '@tongs/foundation/paths';
import type { Policy } from '../policy.ts';

/** Each costs a few mounts for every command. The others stay read-only. */
const MAX_NESTED = 30;

/** The tree's own repository, if it has one, and its submodules and other nested repositories. */
export function repositoriesIn(
  { tree: { root }, readOnly }: Pick<CommandSpec, 'tree' | 'readOnly'>,
  policy: Policy,
): { main?: RepositoryFolders; nested: RepositoryFolders[] } {
  const at = (top: string): RepositoryFolders[] => {
    const found = repositoryAround(top);
    const usable = found?.top === top && isInside(found.own, found.shared) && isFolder(join(found.shared, 'objects'));
    return usable && !policy.hidden.some((path) => path === found.shared || path === join(top, '.git')) ? [found] : [];
  };
  const [main] = at(root);
  // A command may have written a nested `.git`, so it must not lead out of what commands can see.
  const within = [root, ...(readOnly ? policy.readable : policy.writable), ...(main ? [main.shared] : [])];
  const taken = new Set([main?.shared]);
  const nested = policy.protected
    .filter((path) => basename(path) === '.git')
    .flatMap((path) => at(dirname(path)))
    .filter(
      ({ shared }) => within.some((folder) => isInside(shared, folder)) && !taken.has(shared) && taken.add(shared),
    );
  return { main, nested: nested.slice(0, MAX_NESTED) };
}

/** Through a link in such a git folder, tongs would read or write elsewhere on a command's behalf. */
export function holdsLinks(folder: string): boolean {
  return readdirSync(folder, { withFileTypes: true }).some((entry) =>
    entry.isDirectory() ? entry.name !== 'hooks' && holdsLinks(join(folder, entry.name)) : entry.isSymbolicLink(),
  );
}
