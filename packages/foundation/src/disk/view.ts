import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import type { Tree } from '../contracts/scope.ts';
import { isInside, realPath } from '../paths/index.ts';
import { rootsAround } from '../project/place.ts';
import { type Cache, findCaches, LASTING } from './caches.ts';
import { leaseHome, type OwnHome, removeAll } from './own-home.ts';
import { isMachineFact, systemFolders, systemSecrets } from './system.ts';
import { findToolchains, loginsIn } from './toolchains.ts';

interface Machine {
  env: NodeJS.ProcessEnv;
  /** `$TONGS_HOME`. */
  home: string;
  userHome: string;
  tree: Tree;
}

export interface Installed {
  /** System folders and toolchains, by their real paths. */
  readable: string[];
  /** Their other names, which lead there through a link. */
  aliases: { path: string; source: string }[];
  /** What lies in them and is nobody's business. */
  hidden: string[];
  caches: Cache[];
}

/** What commands and file tools may see of the disk besides the project. It touches nothing until it is asked. */
export class DiskView {
  readonly machine: Machine;
  /** The entries of `/tmp` that commands have been shown of the machine's, such as the one that holds the project. */
  readonly borrowed = new Set<string>();
  #installed: Installed | undefined;
  #scratch: string | undefined;
  #ownHome: OwnHome | undefined;

  constructor(machine: Machine) {
    this.machine = machine;
  }

  get installed(): Installed {
    this.#installed ??= findInstalled(this.machine);
    return this.#installed;
  }

  /** For tongs alone, but for `tmp` in it. */
  get scratch(): string {
    if (!this.#scratch) {
      this.#scratch = realpathSync.native(mkdtempSync(join(this.machine.env.TMPDIR || tmpdir(), 'tongs-sandbox-')));
      mkdirSync(join(this.#scratch, 'tmp'));
    }
    return this.#scratch;
  }

  /** The conversation's temporary folder. On Linux, commands know it as `/tmp`. */
  get tmp(): string {
    return join(this.scratch, 'tmp');
  }

  /** Holds a folder for each project, and in it one for each home that `leaseHome` has made. */
  get homes(): string {
    return join(realPath(this.machine.home), 'cache', 'homes');
  }

  /** What commands have for a home folder. */
  get ownHome(): OwnHome {
    const name = createHash('sha256').update(this.machine.tree.project).digest('hex').slice(0, 16);
    this.#ownHome ??= leaseHome(join(this.homes, name));
    return this.#ownHome;
  }

  /** Whether a real path can be read unasked. */
  shows(path: string): boolean {
    if (this.isTemporary(path) || isMachineFact(path)) return true;
    if (this.#ownHome && isInside(path, this.#ownHome.path)) return true;
    const { readable, hidden, caches } = this.installed;
    const deepest = (folders: string[]): number =>
      Math.max(0, ...folders.filter((folder) => isInside(path, folder)).map(({ length }) => length));
    return deepest([...readable, ...caches.map(({ source }) => source)]) > deepest([...hidden, this.machine.userHome]);
  }

  isTemporary(path: string): boolean {
    return this.#scratch !== undefined && isInside(path, this.tmp);
  }

  /** Whether commands have a path in `/tmp` or the home folder to themselves, so that it is not the machine's. */
  isPrivate(path: string): boolean {
    if (process.platform !== 'linux') return false;
    if (this.#inOwnHome(path)) return true;
    const top = /^\/tmp(?:$|\/[^/]+)/.exec(path)?.[0];
    if (!top || this.borrowed.has(top)) return false;
    return top === '/tmp' || !existsSync(top) || (!!this.#scratch && existsSync(this.#scratch + top));
  }

  /** Where the file lies that a sandboxed command would mean by this path. */
  onHost(path: string): string {
    if (!this.isPrivate(path)) return path;
    if (!this.#inOwnHome(path)) return this.scratch + path;
    const name = relative(this.machine.userHome, path);
    const cache = this.installed.caches.find((each) => isInside(name, each.name));
    const users = cache && join(cache.source, relative(cache.name, name));
    return users && existsSync(users) ? users : join(this.ownHome.path, name);
  }

  /** The folders of the home in whose place the sandbox has its own caches. */
  get cachePlaces(): string[] {
    return LASTING.map((name) => join(this.machine.userHome, name));
  }

  /** What stands at this path in the sandbox's own home or temporary folder. */
  ownPlaceOf(path: string): string | undefined {
    const { userHome } = this.machine;
    if (isInside(path, userHome)) return join(this.ownHome.path, relative(userHome, path));
    return isInside(path, '/tmp') ? this.scratch + path : undefined;
  }

  /** Throws the temporary folder away, and leaves the caches to the next conversation. */
  close(): void {
    if (this.#scratch) removeAll(this.#scratch);
    this.#ownHome?.release();
    this.borrowed.clear();
    this.#scratch = undefined;
    this.#ownHome = undefined;
  }

  #inOwnHome(path: string): boolean {
    const { userHome, tree, home } = this.machine;
    if (!isInside(path, userHome) || [tree.root, home].some((top) => isInside(path, top))) return false;
    const name = relative(userHome, path);
    // The rest of the user's ~/.cache is as private as their home.
    if (existsSync(path)) return this.installed.caches.some((cache) => isInside(name, cache.name));
    return (
      LASTING.some((cache) => isInside(name, cache)) || (!!this.#ownHome && existsSync(join(this.#ownHome.path, name)))
    );
  }
}

function findInstalled({ env, userHome, home, tree }: Machine): Installed {
  const system = systemFolders();
  const toolchains = [...new Set(findToolchains(env, userHome, system, rootsAround(tree)))];
  const found = [...new Set([...system, ...toolchains])]
    .filter((path) => existsSync(path))
    .map((path) => ({ path, source: realPath(path) }))
    .filter(({ source }) => source !== realPath(home));
  const holds = (folder: string, path: string): boolean =>
    path !== folder && isInside(path, folder) && (isInside(folder, userHome) || !isInside(path, userHome));
  const outermost = (paths: string[]): string[] =>
    [...new Set(paths)].filter((path) => !paths.some((other) => holds(other, path)));
  const readable = outermost(found.map(({ source }) => source));
  const aliases = found.filter(({ path, source }) => path !== source && !readable.some((top) => holds(top, path)));
  const names = outermost(aliases.map(({ path }) => path));
  return {
    readable,
    aliases: aliases.filter(({ path }) => names.includes(path)),
    hidden: [...systemSecrets(), ...toolchains.filter((path) => isInside(realPath(path), userHome)).flatMap(loginsIn)],
    caches: findCaches(env, userHome),
  };
}
