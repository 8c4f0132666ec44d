import { existsSync, lstatSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { CommandSpec, Permissions, ReadGrants } from '@tongs/foundation';
import { cacheEnv, type DiskView } from '@tongs/foundation/disk';
import {
  findSecretFiles,
  isFolder,
  isInside,
  mayHoldLogin,
  readableEntries,
  repositoryAround,
  statOf,
} from '@tongs/foundation/paths';
import { type Backend, joinPolicies, type Policy, showsHome } from './policy.ts';

const MAX_SEARCHED_FOLDERS = 5000;
const SANDBOXES_OWN = /^\/(?:proc|dev|run|tmp)$/;

type Command = Pick<CommandSpec, 'tree' | 'scope' | 'shown' | 'command'>;

/** Adds to the project what else a command sees: what is installed, and what the person has let it read. */
export class Shown {
  readonly #view: DiskView;
  readonly #grantsFor: Permissions['readGrants'];
  readonly #holdsLogin: (path: string) => boolean;
  readonly #withheld = new Map<string, string[]>();
  /** The mount points that granted paths have left in the sandbox's own folders. */
  readonly #stubs = new Map<string, number>();

  constructor(view: DiskView, grantsFor: Permissions['readGrants'], holdsLogin: (path: string) => boolean) {
    this.#view = view;
    this.#grantsFor = grantsFor;
    this.#holdsLogin = holdsLogin;
  }

  /** `release` is for when the command has ended. */
  around(project: Policy, { tree, scope, shown = [] }: Command): { policy: Policy; release(): void } {
    const { readable: installed, hidden: ofSystem } = this.#view.installed;
    const grants = this.#grantsFor(tree, scope);
    const inProject = (path: string): boolean =>
      [...project.writable, ...project.readable].some((folder) => isInside(path, folder));
    const granted = [...grants.paths, ...shown]
      .filter((path) => existsSync(path) && !inProject(path))
      .flatMap((path) => this.#spread(path));
    const history = repositoryAround(tree.root);
    const hidden = [...project.hidden, ...ofSystem, ...granted.flatMap((path) => this.#withheldIn(path, grants))];
    const readable = [...installed, ...(history?.top === tree.root ? [history.shared] : []), ...granted];
    const policy = {
      ...joinPolicies(project, { readable: readable.filter((path) => !inProject(path)) }),
      hidden: hidden.filter((path) => !grants.reveals(path)),
    };
    return { policy, release: this.#countStubs(granted) };
  }

  env({ home, tmp }: Backend, policy: Policy, { tree, command }: Command): NodeJS.ProcessEnv {
    const { env, userHome } = this.#view.machine;
    if (showsHome(policy, userHome)) return { TMPDIR: tmp };
    // Packages cannot be linked from one mount to another. pnpm would answer that with a store in the project.
    // npm warns of pnpm's setting, so a command that names only npm goes without.
    const usesPnpm =
      /\bpnp[mx]\b/.test(command) || (!/\bnp[mx] /.test(command) && existsSync(join(tree.root, 'pnpm-lock.yaml')));
    const store = join(home, '.local/share/pnpm/store');
    return {
      ...cacheEnv(env, home, policy.writable),
      ...(usesPnpm && { npm_config_store_dir: store, pnpm_config_store_dir: store }),
      UV_LINK_MODE: env.UV_LINK_MODE ?? 'copy',
      TMPDIR: tmp,
    };
  }

  /** The home folder stays the sandbox's own, so a grant of all of it shows its entries, apart from the caches. */
  #spread(path: string): string[] {
    const { userHome } = this.#view.machine;
    const { cachePlaces } = this.#view;
    if (SANDBOXES_OWN.test(path) || cachePlaces.includes(path)) return [];
    if (![userHome, ...cachePlaces].some((place) => isInside(place, path))) return [path];
    return readableEntries(path).flatMap((entry) =>
      entry.isDirectory() || entry.isFile() ? this.#spread(join(path, entry.name)) : [],
    );
  }

  /** A granted folder is searched once in a conversation. */
  #withheldIn(folder: string, { withholds, key }: ReadGrants): string[] {
    if (!isFolder(folder) || this.#view.shows(folder)) return [];
    const isWithheld = (path: string): boolean => withholds(path) || (mayHoldLogin(path) && this.#holdsLogin(path));
    const found = this.#withheld.get(folder + key) ?? findSecretFiles(folder, MAX_SEARCHED_FOLDERS, isWithheld).files;
    this.#withheld.set(folder + key, found);
    return found.filter(statOf);
  }

  /** A mount point that stayed behind would pass for an empty file of the user's. */
  #countStubs(granted: string[]): () => void {
    const stubs = granted.flatMap((path) => this.#view.ownPlaceOf(path) ?? []);
    const count = (stub: string, change: number): number => {
      const users = (this.#stubs.get(stub) ?? 0) + change;
      this.#stubs.set(stub, users);
      return users;
    };
    for (const stub of stubs) count(stub, 1);
    return () => {
      for (const stub of stubs) if (count(stub, -1) === 0) removeIfEmpty(stub);
    };
  }
}

function removeIfEmpty(path: string): void {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory() && !readableEntries(path).length) rmdirSync(path);
  else if (stats?.isFile() && !stats.size) rmSync(path);
}
