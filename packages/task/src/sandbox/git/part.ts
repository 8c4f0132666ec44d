import { join } from 'node:path';
import {
  type AgentScope,
  type CommandSpec,
  type DeniedPaths,
  messageOf,
  type RenderText,
  type Tree,
} from '@tongs/foundation';
import { isInside, type RepositoryFolders, realPath } from '@tongs/foundation/paths';
import type { Addition, Enclosure, SandboxPart } from '../part.ts';
import type { Policy } from '../policy.ts';
import { huskyCopy } from './husky.ts';
import { coverLogins } from './logins.ts';
import { alternatesOf, PrivateFolder } from './private-folder.ts';
import { holdsLinks, repositoriesIn } from './repositories.ts';
import { type UserSettings, userSettings } from './user-settings.ts';

export interface GitPorts {
  /** `$TONGS_HOME`. */
  home: string;
  userHome: string;
  deniedPaths(tree: Tree, agent?: AgentScope): DeniedPaths;
  knownIn(text: string): string[];
  text: RenderText;
}

type Command = Pick<CommandSpec, 'tree' | 'scope' | 'readOnly'>;

interface Lease {
  repository: RepositoryFolders;
  /** What the copy conceals. */
  key: string;
  folder: PrivateFolder;
}

/** Gives each command a private copy of every git folder, and takes over its work afterwards. */
export class GitPart implements SandboxPart {
  readonly #enclosure: Enclosure;
  readonly #ports: GitPorts;
  readonly #idle = new Map<string, Lease>();
  readonly #settings = new Map<string, UserSettings>();
  /** For each running command that may write, the function that takes over its work so far. */
  readonly #running = new Set<(early: boolean) => Promise<void>>();

  constructor(enclosure: Enclosure, ports: GitPorts) {
    this.#enclosure = enclosure;
    this.#ports = ports;
  }

  async warmUp(tree: Tree, policy: Policy): Promise<void> {
    for (const lease of (await this.#equip({ tree }, policy)).leases) this.#release(lease);
  }

  async prepare(spec: CommandSpec, policy: Policy): Promise<Addition> {
    // As in `git commit && npm run dev`: the next command must see the commit.
    for (const settle of this.#running) await settle(true).catch((error) => spec.onNotice?.(messageOf(error)));
    const { main, settings, leases } = await this.#equip(spec, policy);
    for (const { folder } of leases) folder.want(!spec.readOnly);

    const settle = async (early: boolean, goesOn = early): Promise<void> => {
      const ready = spec.readOnly ? [] : leases.filter(({ folder }) => !early || !folder.isBusy);
      const outcomes = await Promise.allSettled(ready.map(({ folder }) => folder.settle(goesOn)));
      for (const outcome of outcomes)
        if (outcome.status === 'fulfilled' && outcome.value) spec.onNotice?.(outcome.value);
      for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
    };
    this.#running.add(settle);

    // A test that moves `HOME` expects to be rid of the user's settings, so the variable is the second choice.
    const { file, named } = settings;
    const { userHome } = this.#ports;
    const inHome =
      this.#enclosure.enter && !this.#enclosure.env.GIT_CONFIG_GLOBAL && !isInside(realPath(userHome), spec.tree.root);
    const husky = this.#enclosure.enter ? huskyCopy(spec, this.#enclosure.folder) : [];
    const borrowed = main ? alternatesOf(main.shared).map((path) => realPath(path)) : [];
    const readable = [...named, ...borrowed, ...(main ? [main.shared] : []), ...(file && !inHome ? [file] : [])];
    return {
      policy: { readable: readable.filter((path) => !isInside(path, spec.tree.root)) },
      binds: [
        ...leases.flatMap(({ folder }) => folder.binds),
        ...coverLogins(
          leases.map(({ repository }) => repository),
          this.#enclosure.folder,
        ),
        ...husky,
        ...(file && inHome ? [{ source: file, path: join(userHome, '.gitconfig') }] : []),
      ],
      // Otherwise `git status` touches the copy, and the next command needs a new one.
      env: { ...(spec.readOnly && { GIT_OPTIONAL_LOCKS: '0' }), ...(file && !inHome && { GIT_CONFIG_GLOBAL: file }) },
      exited: (lingers) => settle(false, lingers),
      ended: async (lingered) => {
        this.#running.delete(settle);
        try {
          if (lingered) await settle(false);
        } finally {
          for (const lease of leases) this.#release(lease);
        }
      },
    };
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#running].map((settle) => settle(false)));
  }

  async #equip(command: Command, policy: Policy) {
    const { main, nested } = repositoriesIn(command, policy);
    const repositories = this.#enclosure.enter ? [...(main ? [main] : []), ...nested] : [];
    const [settings, ...leased] = await Promise.all([
      this.#userSettings(command.tree.root, main),
      ...repositories.map((repository) => this.#lease(repository, repository === main, command, policy)),
    ]);
    return { main, settings, leases: leased.filter((lease) => lease !== undefined) };
  }

  async #userSettings(root: string, main: RepositoryFolders | undefined): Promise<UserSettings> {
    const known = this.#settings.get(root);
    if (known?.isCurrent()) return known;
    const local = main && join(main.shared, 'config');
    const settings = await userSettings({ root, local, userHome: this.#ports.userHome }, this.#enclosure);
    this.#settings.set(root, settings);
    return settings;
  }

  async #lease(
    repository: RepositoryFolders,
    isMain: boolean,
    { tree, scope }: Command,
    policy: Policy,
  ): Promise<Lease | undefined> {
    const { top, own, shared } = repository;
    const concealed = {
      paths: policy.hidden.filter((path) => path !== top && isInside(path, top)),
      patterns: this.#ports.deniedPaths(tree, scope).patternsIn(top),
    };
    const key = JSON.stringify(concealed);
    const idle = this.#idle.get(own);
    this.#idle.delete(own);
    if (idle?.key === key && idle.folder.isCurrent()) return idle;
    void idle?.folder.remove();
    try {
      if (!isMain && holdsLinks(shared)) return undefined;
      return {
        repository,
        key,
        folder: await PrivateFolder.make(repository, concealed, { ...this.#enclosure, ...this.#ports }),
      };
    } catch {
      // A broken repository must not stop every command. It stays read-only, and git says what is wrong with it.
      return undefined;
    }
  }

  #release(lease: Lease): void {
    const { own } = lease.repository;
    if (!this.#idle.has(own) && lease.folder.isUntouched()) this.#idle.set(own, lease);
    else void lease.folder.remove();
  }
}
