import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  type CommandSpec,
  type DeniedPaths,
  type Executor,
  messageOf,
  type RenderText,
  type RunningCommand,
  ToolError,
} from '@tongs/foundation';
import { spillFolder } from '@tongs/foundation/files';
import {
  homeCredentials,
  isEnvFile,
  isInside,
  MAX_DENIED_PATHS,
  protectedPaths,
  realPath,
  secretsRoot,
} from '@tongs/foundation/paths';
import { argvToStart, type Launch, type Shell, shellLaunch } from '../executors/index.ts';
import { openBackend } from './backend.ts';
import { limitsHintedAt } from './explain.ts';
import type { Backend, Policy } from './policy.ts';
import { Quarantine } from './quarantine.ts';
import { launchRestarting } from './restart.ts';
import { type Findings, Survey, secretsIn } from './survey.ts';

export interface SandboxOptions {
  shell: Shell;
  /** `$TONGS_HOME`. */
  home: string;
  userHome: string;
  /** The user's own tree. A command's `root` may be a worktree of it. */
  project: string;
  /** The other folders that count as part of the project, or that the user made writable. */
  addedFolders(): string[];
  deniedPaths?(root: string): DeniedPaths | undefined;
  /** Told of each env file after a command, which may have printed one that did not exist when it started. */
  onEnvFile?(path: string): void;
  /** Whether a command may ask to run outside. */
  mayLeave: boolean;
  text: RenderText;
  warn(text: string): void;
}

interface Watch {
  spec: CommandSpec;
  quarantine: Quarantine;
}

export class Sandbox implements Executor {
  readonly kind = 'sandbox';
  readonly #options: SandboxOptions;
  readonly #surveys = new Map<string, Survey>();
  readonly #watches = new Set<Watch>();
  #warnedOfMany = false;
  #repositoryTooLarge = false;
  #backend: Promise<Backend> | undefined;

  constructor(options: SandboxOptions) {
    this.#options = options;
  }

  async start(spec: CommandSpec, signal: AbortSignal): Promise<RunningCommand> {
    const backend = await this.#open();
    this.sweep();
    const watch = { spec, quarantine: new Quarantine(spec.root, join(this.#options.home, 'quarantine')) };
    const confine = (): Promise<Launch> => {
      const { policy, guarded } = this.#policy(spec.root);
      if (!this.#watches.has(watch)) watch.quarantine.accept(guarded);
      return backend.confine(
        shellLaunch(this.#options.shell, spec),
        spec,
        spec.readOnly ? withoutWrites(policy) : policy,
      );
    };
    const running = await launchRestarting(confine, spec, signal);
    this.#watches.add(watch);

    const exited = running.exited.finally(() => this.#sweep(watch));
    const ended = Promise.all([exited, running.ended]).then(() => {
      if (running.lingers()) this.#sweep(watch);
      this.#watches.delete(watch);
    });
    return { ...running, exited, ended };
  }

  /** What a command in this tree may touch, for a program that brings a sandbox of its own. */
  policyFor(root: string): Policy {
    return this.#policy(root).policy;
  }

  /** How to start a program that may read `root` but not write it, and so needs no watching. */
  async readOnly({ argv, env }: Launch, root: string): Promise<Launch> {
    const backend = await this.#open();
    const { policy } = this.#policy(root);
    const spec = { command: argv.join(' '), cwd: root, root, onOutput() {} };
    const confined = await backend.confine({ argv, env }, spec, withoutWrites(policy));
    return { argv: argvToStart(confined), env: confined.env };
  }

  /** Moves aside the protected paths that running commands have created so far. */
  sweep(): void {
    for (const watch of this.#watches) this.#sweep(watch);
  }

  /** Keeps what an approved call created from being blamed on a running command: all, or what holds `written`. */
  accept(written?: string[]): void {
    for (const { spec, quarantine } of this.#watches) {
      const guarded = this.#guardedNow(spec.root);
      quarantine.accept(guarded.filter((path) => written?.some((file) => isInside(file, path)) ?? true));
    }
  }

  explain(output: string, command: string): string | undefined {
    const limits = limitsHintedAt(output, command).join('; ');
    return limits
      ? this.#options.text('reminders/sandbox-blocked', { limits, mayLeave: this.#options.mayLeave })
      : undefined;
  }

  async close(): Promise<void> {
    const opening = this.#backend;
    this.#backend = undefined;
    await (await opening?.catch(() => undefined))?.close();
  }

  async #open(): Promise<Backend> {
    const { shell, userHome } = this.#options;
    this.#backend ??= openBackend(shell.env, userHome);
    try {
      const backend = await this.#backend;
      if (!backend.usable) throw new Error('the process that held it was ended; try again');
      return backend;
    } catch (error) {
      this.#backend = undefined;
      throw new ToolError(`The command did not run, because the sandbox does not work here: ${messageOf(error)}.`);
    }
  }

  #policy(root: string): { policy: Policy; guarded: string[] } {
    const { home, userHome, project } = this.#options;
    const writable = this.#writable(root);
    const trees = new Map([...new Set([...writable, project])].map((tree) => [tree, this.#survey(tree, root).run()]));
    const top = secretsRoot(project, userHome);
    const around = trees.has(top) ? [] : this.#secretsAround(top);
    const guarded = [
      ...protectedPaths(root, userHome, project),
      ...writable.flatMap((tree) => trees.get(tree)?.protected ?? []),
    ];
    const nearby = new Set([userHome, ...ancestors(project)]);
    const secrets = [
      ...[...trees.values()].flatMap((tree) => tree.secrets),
      ...around,
      ...[...nearby].flatMap(secretsIn),
    ];
    const inWritable = (path: string): boolean => writable.some((tree) => isInside(path, tree));
    const policy = {
      writable,
      protected: existing([...guarded, ...this.#frozen(root, writable, trees)]).filter(inWritable),
      readable: existing([
        spillFolder(home),
        join(home, 'skills'),
        join(home, 'plugins'),
        ...(root === project ? [] : [project]),
      ]),
      // A worktree links to the project's packages, where test runners keep caches.
      disposable: root === project ? [] : existing(trees.get(project)?.unsearched ?? []),
      hidden: existing([home, ...homeCredentials(userHome), ...secrets, ...this.#denied(root, trees)]),
    };
    return { policy, guarded };
  }

  /** The secret files of the repository that the project is a part of, which git shows too. */
  #secretsAround(top: string): string[] {
    try {
      return this.#repositoryTooLarge ? [] : this.#survey(top, this.#options.project).run().secrets;
    } catch {
      this.#repositoryTooLarge = true;
      this.#options.warn(`${top} is too large to search, so the sandbox hides only the secret files near the project.`);
      return [];
    }
  }

  #frozen(root: string, writable: string[], trees: Map<string, Findings>): string[] {
    const { deniedPaths, project } = this.#options;
    const whole = (tree: string) => deniedPaths?.(tree === root ? root : project)?.unwritable(tree);
    return this.#capped(writable.flatMap((tree) => (whole(tree) ? tree : (trees.get(tree)?.frozen ?? []))));
  }

  #denied(root: string, trees: Map<string, Findings>): string[] {
    const apart = (path: string): boolean =>
      [...trees.keys()].every((tree) => !isInside(path, tree) && !isInside(tree, path));
    return this.#capped([
      ...(this.#options.deniedPaths?.(root)?.named.filter(apart) ?? []),
      ...[...trees.values()].flatMap((tree) => tree.denied),
    ]);
  }

  #capped(denied: string[]): string[] {
    if (denied.length > MAX_DENIED_PATHS && !this.#warnedOfMany) {
      this.#warnedOfMany = true;
      this.#options.warn(
        `Your rules deny ${denied.length} paths, and the sandbox guards only ${MAX_DENIED_PATHS}. Deny their folders instead.`,
      );
    }
    return denied.slice(0, MAX_DENIED_PATHS);
  }

  /** A sub-agent in a worktree may write there alone. */
  #writable(root: string): string[] {
    const { project, addedFolders } = this.#options;
    return existing([root, ...(root === project ? addedFolders() : [])]);
  }

  #survey(tree: string, root: string): Survey {
    const survey =
      this.#surveys.get(tree) ??
      new Survey(tree, this.#options.deniedPaths?.(tree === root ? root : this.#options.project));
    this.#surveys.set(tree, survey);
    return survey;
  }

  #guardedNow(root: string): string[] {
    const { userHome, project, warn } = this.#options;
    const writable = this.#writable(root);
    const named = protectedPaths(root, userHome, project).filter((path) =>
      writable.some((tree) => isInside(path, tree)),
    );
    try {
      const trees = writable.map((tree) => this.#survey(tree, root).run());
      for (const path of trees.flatMap((tree) => tree.secrets)) if (isEnvFile(path)) this.#options.onEnvFile?.(path);
      return [...named, ...trees.flatMap((tree) => tree.protected)];
    } catch (error) {
      warn(`Only the top of the project was checked for new protected paths: ${messageOf(error)}`);
      return named;
    }
  }

  #sweep({ spec, quarantine }: Watch): void {
    for (const report of quarantine.sweep(this.#guardedNow(spec.root))) {
      spec.onNotice?.(report);
      this.#options.warn(report);
    }
  }
}

const withoutWrites = (policy: Policy): Policy => ({
  ...policy,
  readable: [...policy.readable, ...policy.writable],
  writable: [],
  protected: [],
});

const existing = (paths: string[]): string[] => [
  ...new Set(paths.filter((path) => existsSync(path)).map((path) => realPath(path))),
];

/** Shared folders such as `/tmp` are left out: they can be huge, and their files are not this project's. */
function ancestors(path: string): string[] {
  const parent = dirname(path);
  return dirname(parent) === '/' ? [] : [parent, ...ancestors(parent)];
}
