import { existsSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import type { Tree } from '../contracts/scope.ts';
import { foldersDownTo, isInside, type RepositoryFolders, repositoryAround, statOf } from '../paths/index.ts';

/** A folder with one of these supplies settings, skills, agents or servers. */
const CONFIGURATION = ['.tongs', '.claude', '.agents', '.mcp.json', 'tongs.yaml', 'tongs.yml'];

/** The tree and the project that a folder lies in. */
export type Place = Omit<Tree, 'id'>;

export function findPlace(cwd: string, userHome: string): Place {
  const repository = repositoryAround(cwd);
  if (!repository || !holdsProject(repository, cwd, userHome)) return { root: cwd, project: cwd };
  const { top, own, shared } = repository;
  const checkout = dirname(shared);
  // A bare repository has no checkout, and so no index.
  const isLinked = dirname(dirname(own)) === shared && basename(shared) === '.git' && existsSync(`${shared}/index`);
  return { root: top, project: isLinked && !isInside(userHome, checkout) ? checkout : top };
}

/** Not so a repository of dotfiles, a stray `.git`, or one that somebody else has put in a shared folder. */
function holdsProject({ top, own }: RepositoryFolders, cwd: string, userHome: string): boolean {
  if (isInside(userHome, top)) return false;
  const owner = statOf(`${own}/HEAD`)?.uid;
  return owner !== undefined && (owner === process.getuid?.() || owner === statOf(cwd)?.uid);
}

/** A linked worktree takes its checkout's configuration, and has its own only if that has none. */
export function configFoldersOf({ root, project }: Place, cwd: string): string[] {
  const configures = (folder: string): boolean => CONFIGURATION.some((name) => existsSync(`${folder}/${name}`));
  return [root === project || configures(project) ? project : root, ...foldersDownTo(root, cwd).filter(configures)];
}

/** The tops of a tree, of those that it was copied from, and of the project's checkout. */
export const rootsAround = ({ root, project, parent }: Place): string[] => [
  ...new Set([root, ...(parent ? rootsAround(parent) : [project])]),
];

/** A path's name from the top, which is the same in all of the project's trees. */
export const nameInTree = (tree: Place, path: string): string =>
  relative(rootsAround(tree).find((top) => isInside(path, top)) ?? tree.root, path);

/** The folder of `tree` that stands where `cwd` does in its own. */
export const treeFolderOf = (tree: Place, from: { tree: Place; cwd: string }): string =>
  join(tree.root, relative(from.tree.root, from.cwd));

/** Where the programs that a configuration file names are run: in this tree, if it has the file too. */
export function runsIn(tree: Place, folder: string, file: string): string {
  return isInside(folder, tree.root) || !existsSync(join(tree.root, file)) ? folder : tree.root;
}
