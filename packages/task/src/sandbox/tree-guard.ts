import { basename, dirname, join, relative } from 'node:path';
import {
  type AgentScope,
  type CommandSpec,
  type DeniedPaths,
  type FolderEvents,
  messageOf,
  type Permissions,
  type RenderText,
  ToolError,
  type Tree,
} from '@tongs/foundation';
import type { DiskView } from '@tongs/foundation/disk';
import { spillFolder } from '@tongs/foundation/files';
import {
  homeCredentials,
  isEnvFile,
  isInside,
  MAX_DENIED_PATHS,
  protectedPaths,
  realPath,
  statOf,
} from '@tongs/foundation/paths';
import { rootsAround } from '@tongs/foundation/project';
import type { Addition, SandboxPart } from './part.ts';
import type { Policy } from './policy.ts';
import { Quarantine } from './quarantine.ts';
import { isSpareClone } from './spare-clone.ts';
import { StandIns } from './stand-ins.ts';
import { type Findings, Survey, secretsIn } from './survey.ts';

/** Beside a task that runs for longer, a new file that a rule covers is more likely the person's. */
const SERVING_MS = 60_000;

export interface TreeGuardOptions {
  /** `$TONGS_HOME`. */
  home: string;
  userHome: string;
  /** The other folders that count as part of the project, or that the user made writable. */
  addedFolders(): string[];
  view: DiskView;
  deniedPaths?: Permissions['deniedPaths'];
  readGrants: Permissions['readGrants'];
  /** A file's text, with a placeholder for each secret. */
  mask(path: string, text: string): string;
  /** Told of each env file after a command, which may have printed one that did not exist when it started. */
  onEnvFile?(path: string): void;
  /** The paths that undo could not bring back. They stay read-only. */
  uncovered(tree: Tree): string[];
  /** Each `.git` that undo knows of, also in folders that the survey passes over. */
  histories(): string[];
  /** Undo's watch of the tree, if it has one. */
  events(): FolderEvents | undefined;
  text: RenderText;
  warn(text: string): void;
}

interface Watch {
  spec: CommandSpec;
  quarantine: Quarantine;
}

/** Finds what in a tree must be hidden or kept read-only, and moves aside the protected paths that commands create. */
export class TreeGuard implements SandboxPart {
  readonly standIns: StandIns;
  readonly #options: TreeGuardOptions;
  readonly #surveys = new Map<string, Survey>();
  readonly #watches = new Set<Watch>();
  #events: FolderEvents | undefined;

  constructor(options: TreeGuardOptions) {
    this.#options = options;
    this.standIns = new StandIns(options.mask, options.view.machine.env);
  }

  async prepare(spec: CommandSpec): Promise<Addition> {
    await this.sweep();
    const { policy, guarded, logins } = await this.#byEvents(() => this.look(spec.tree, spec.scope));
    const watch = { spec, quarantine: new Quarantine(spec.tree.root, join(this.#options.home, 'quarantine')) };
    watch.quarantine.accept(guarded);
    this.#watches.add(watch);
    const since = performance.now();
    const byRules = (inBackground = spec.takesInput): boolean =>
      !spec.readOnly && !(inBackground && spec.scope?.attended && performance.now() - since > SERVING_MS);
    return {
      policy: spec.readOnly ? withoutWrites(policy) : policy,
      ...this.#inPlaceOf(logins, spec),
      exited: () => this.#byEvents(() => this.#sweep(watch, byRules())),
      ended: (lingered) => {
        if (lingered) this.#sweep(watch, byRules(true));
        this.#watches.delete(watch);
      },
    };
  }

  /** Shows copies without the secrets, and says so to a command that names one. */
  #inPlaceOf(logins: string[], { tree, scope, cwd, command, onNotice }: CommandSpec): Addition {
    if (!logins.length) return {};
    const { view, readGrants, text } = this.#options;
    const { reveals } = readGrants(tree, scope);
    const copied = logins.filter((path) => !reveals(path));
    const names = copied
      .filter((path) => isInside(path, tree.root) && command.includes(basename(path)))
      .map((path) => relative(cwd, path));
    if (names.length) onNotice?.(text('reminders/sandbox-copy', { names: names.join(', ') }).trim());
    return { binds: copied.map((path) => ({ path, source: this.standIns.copy(path, view.scratch) })) };
  }

  /** Moves aside the protected paths that running commands have created so far. */
  async sweep(): Promise<void> {
    if (this.#watches.size) await this.#byEvents(() => [...this.#watches].map((watch) => this.#sweep(watch)));
  }

  /** Surveys a tree ahead of need. */
  lookAhead(tree: Tree): Promise<Policy> {
    return this.#byEvents(() => this.look(tree).policy);
  }

  /** Has the surveys within `work` pass over the folders that have had no event. */
  async #byEvents<Value>(work: () => Value): Promise<Value> {
    const events = this.#options.events();
    await events?.settle();
    this.#events = events;
    try {
      return work();
    } finally {
      this.#events = undefined;
    }
  }

  /** Keeps what an approved call created from being blamed on a running command: all, or what holds `written`. */
  accept(written?: string[]): void {
    for (const { spec, quarantine } of this.#watches) {
      const { guarded } = this.#guardedNow(spec, true);
      quarantine.accept(guarded.filter((path) => written?.some((file) => isInside(file, path)) ?? true));
    }
  }

  /** `logins` are the hidden files of which a copy may be shown. */
  look(tree: Tree, agent?: AgentScope): { policy: Policy; guarded: string[]; logins: string[] } {
    const { home, userHome } = this.#options;
    const rules = this.#options.deniedPaths?.(tree, agent);
    const writable = this.#writable(tree);
    const [, ...others] = rootsAround(tree);
    const surveyed = [...new Set([...writable, ...others])];
    const trees = new Map(surveyed.map((folder) => [folder, this.#survey(folder, rules)]));
    const histories = this.#options.histories();
    const protectedIn = (folder: string): string[] => [
      ...new Set([...(trees.get(folder)?.protected ?? []), ...histories.filter((path) => isInside(path, folder))]),
    ];
    const guarded = [
      ...protectedPaths(tree, userHome),
      ...writable.flatMap((folder) => protectedIn(folder).filter((path) => !isSpareClone(path, folder))),
    ];
    const nearby = new Set([userHome, ...ancestors(tree.project)]);
    const secrets = [...[...trees.values()].flatMap((found) => found.secrets), ...[...nearby].flatMap(secretsIn)];
    const hidden = existing([home, ...homeCredentials(userHome), ...secrets, ...this.#denied(rules, trees)]);
    const logins = [...trees.values()]
      .flatMap((found) => found.logins)
      .filter((path) => !hidden.some((other) => isInside(path, other) && !isInside(tree.root, other)))
      .filter((path) => this.standIns.isNeeded(path, agent));
    const inWritable = (path: string): boolean => writable.some((folder) => isInside(path, folder));
    const policy = {
      writable,
      protected: existing([
        ...guarded,
        ...this.#frozen(rules, writable, trees),
        ...this.#options.uncovered(tree),
      ]).filter(inWritable),
      readable: existing([spillFolder(home), join(home, 'skills'), join(home, 'plugins'), ...others]),
      hidden: [...hidden, ...logins],
    };
    return {
      policy,
      logins,
      guarded: [...guarded, ...[...trees.values()].flatMap((found) => [...found.frozen, ...found.closed])],
    };
  }

  #frozen(rules: DeniedPaths | undefined, writable: string[], trees: Map<string, Findings>): string[] {
    return withinLimit(
      writable.flatMap((folder) => (rules?.unwritable(folder) ? folder : (trees.get(folder)?.frozen ?? []))),
    );
  }

  #denied(rules: DeniedPaths | undefined, trees: Map<string, Findings>): string[] {
    const apart = (path: string): boolean =>
      [...trees.keys()].every((folder) => !isInside(path, folder) && !isInside(folder, path));
    return withinLimit([
      ...(rules?.named.filter(apart) ?? []),
      ...[...trees.values()].flatMap((found) => found.denied),
    ]);
  }

  /** A sub-agent in a worktree may write there alone. */
  #writable({ root, parent }: Tree): string[] {
    return existing([root, ...(parent ? [] : this.#options.addedFolders())]);
  }

  #survey(folder: string, rules: DeniedPaths | undefined): Findings {
    const survey = this.#surveys.get(folder) ?? new Survey(folder, (path) => this.standIns.holdsSecret(path));
    this.#surveys.set(folder, survey);
    return survey.run(rules, this.#events);
  }

  #guardedNow({ tree, scope }: CommandSpec, byRules: boolean): { guarded: string[]; closed: string[] } {
    const { userHome, warn } = this.#options;
    const writable = this.#writable(tree);
    const named = protectedPaths(tree, userHome).filter((path) => writable.some((folder) => isInside(path, folder)));
    try {
      const rules = this.#options.deniedPaths?.(tree, scope);
      const trees = writable.map((folder) => this.#survey(folder, rules));
      for (const path of trees.flatMap((found) => found.secrets)) if (isEnvFile(path)) this.#options.onEnvFile?.(path);
      const found = trees.flatMap((each) => [...each.protected, ...(byRules ? each.frozen : [])]);
      return { guarded: [...named, ...found], closed: trees.flatMap((each) => each.closed) };
    } catch (error) {
      warn(`Only the top of the project was checked for new protected paths: ${messageOf(error)}`);
      return { guarded: named, closed: writable };
    }
  }

  #sweep({ spec, quarantine }: Watch, byRules = false): void {
    const look = (again: boolean) => {
      if (again) this.#events = undefined;
      return this.#guardedNow(spec, byRules);
    };
    for (const report of quarantine.sweep(look)) {
      spec.onNotice?.(report);
      this.#options.warn(report);
    }
  }
}

/** Guarding only some of them would leave the others open to any script. */
function withinLimit(denied: string[]): string[] {
  if (denied.length <= MAX_DENIED_PATHS) return denied;
  throw new ToolError(
    `The user's rules cover ${denied.length} paths, such as ${denied[0]}, and the sandbox can guard only ${MAX_DENIED_PATHS}. Nothing ran. Tell the user to write the rules for whole folders, which count as one.`,
  );
}

export const withoutWrites = (policy: Policy): Policy => ({
  ...policy,
  readable: [...policy.readable, ...policy.writable],
  writable: [],
});

const existing = (paths: string[]): string[] => [...new Set(paths.filter(statOf).map((path) => realPath(path)))];

/** Shared folders such as `/tmp` are left out: they can be huge, and their files are not this project's. */
function ancestors(path: string): string[] {
  const parent = dirname(path);
  return dirname(parent) === '/' ? [] : [parent, ...ancestors(parent)];
}
