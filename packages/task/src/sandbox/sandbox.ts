import { isAbsolute } from 'node:path';
import {
  type AgentScope,
  type CommandSpec,
  type Executor,
  messageOf,
  type RunningCommand,
  ToolError,
  type Tree,
} from '@tongs/foundation';
import { surroundingsOf } from '@tongs/foundation/disk';
import { isFolder, readableEntries, statOf } from '@tongs/foundation/paths';
import { waitAtMost } from '@tongs/foundation/waiting';
import { argvToStart, type Launch, prepareLaunch, type Shell, shellLaunch } from '../executors/index.ts';
import { openBackend } from './backend.ts';
import { type Blocked, blockedPaths } from './blocked.ts';
import type { Addition, OpenPart, SandboxPart } from './part.ts';
import { type Backend, joinPolicies, type Policy } from './policy.ts';
import { launchRestarting } from './restart.ts';
import { Shown } from './shown.ts';
import { TreeGuard, type TreeGuardOptions, withoutWrites } from './tree-guard.ts';

export interface SandboxOptions extends TreeGuardOptions {
  shell: Shell;
  /** They prepare each command in this order, after the tree's guard, and finish in the opposite one. */
  parts: OpenPart[];
  /** Tells the model what would help with a path, and may ask the person for it. */
  remedy(blocked: Blocked, spec: CommandSpec, signal: AbortSignal): Promise<string>;
  /** Told what a command is about to run with. */
  onPolicy(policy: Policy, spec: CommandSpec): void;
}

/** How long a stop waits for the parts to finish, as when git's work is taken over. */
const FINISH_MS = 10_000;

/** These succeed, with an answer that is true only of the sandbox. */
const LISTS_PROCESSES = /(?:^|[;&|(\n])[ \t]*(?:ps|pgrep|lsof|ss|netstat|top)(?=$|[\s;|)])/;

/** The folders of the home in which tools keep their state. */
const TOOLS_OWN = /^(?:\.|(?:go|Library)$)/;

interface Opened {
  backend: Backend;
  parts: SandboxPart[];
  shown: Shown;
  /** What is known to lie in the sandbox's home folder. */
  inHome: Set<string>;
}

export class Sandbox implements Executor {
  readonly kind = 'sandbox';
  readonly guard: TreeGuard;
  /** Why it does not work here, once that is known. */
  fault: string | undefined;
  readonly #options: SandboxOptions;
  #opened: Promise<Opened> | undefined;
  #warming: Promise<unknown> | undefined;
  #holdsServers = false;

  constructor(options: SandboxOptions) {
    this.#options = options;
    this.guard = new TreeGuard(options);
  }

  async start(spec: CommandSpec, signal: AbortSignal): Promise<RunningCommand> {
    const opened = await this.#open();
    const { backend, parts, shown } = opened;
    const { shell, view } = this.#options;
    const additions: Addition[] = [];
    const finish = async (step: (addition: Addition) => unknown): Promise<void> => {
      for (const addition of additions.toReversed()) {
        try {
          await step(addition);
        } catch (error) {
          spec.onNotice?.(messageOf(error));
          this.#options.warn(messageOf(error));
        }
      }
    };
    const afterExit = (lingers: boolean) => finish((addition) => addition.exited?.(lingers));
    const afterEnd = (lingered: boolean) => finish((addition) => addition.ended?.(lingered));

    try {
      for (const part of parts) part.begin?.(spec);
      const guarded = await this.guard.prepare(spec);
      additions.push(guarded);
      const seen = shown.around(joinPolicies(guarded.policy), spec);
      additions.push({ env: shown.env(backend, seen.policy, spec), ended: seen.release });
      let { policy } = seen;
      for (const part of parts) {
        const addition = await part.prepare(spec, policy, signal);
        additions.push(addition);
        policy = joinPolicies(policy, addition.policy);
      }

      this.#options.onPolicy(policy, spec);
      const launch = withEnv(shellLaunch(shell, spec), ...additions.map(({ env }) => env));
      const binds = additions.flatMap((addition) => addition.binds ?? []);
      const ports = additions.flatMap((addition) => addition.ports ?? []);
      const confine = async (again: boolean): Promise<Launch> => {
        if (again) policy = stillThere(policy);
        const confined = backend.confine(launch, { cwd: spec.cwd, policy, binds, ports, offline: spec.readOnly });
        this.#newInHome(opened);
        return confined;
      };
      const onOutput = (chunk: Buffer): void => {
        for (const addition of additions) addition.output?.(chunk);
        spec.onOutput(chunk);
      };
      const running = await launchRestarting(confine, { ...spec, onOutput }, signal);
      const exited = running.exited.finally(() => {
        const names = this.#newInHome(opened, spec.command);
        if (names.length)
          spec.onNotice?.(this.#options.text('reminders/sandbox-home', { names: names.join(', ') }).trim());
        return afterExit(running.lingers());
      });
      const ended = Promise.all([exited, running.ended]).then(() => afterEnd(running.lingers()));
      const explain = async (output: string, asking: AbortSignal): Promise<string[]> => {
        const notes = LISTS_PROCESSES.test(spec.command)
          ? [this.#options.text('reminders/sandbox-processes').trim()]
          : [];
        for (const path of blockedPaths(output, spec.cwd, policy, view))
          notes.push(await this.#options.remedy(path, spec, asking));
        return [...new Set(notes)];
      };
      const stop = async (): Promise<void> => {
        await running.stop();
        await waitAtMost(FINISH_MS, ended);
      };
      return { ...running, exited, ended, stop, explain };
    } catch (error) {
      await afterExit(false);
      await afterEnd(false);
      throw error;
    }
  }

  /** Makes what the first command in a tree would otherwise wait for. */
  async warmUp(tree: Tree): Promise<void> {
    const { parts, shown } = await this.#open();
    const warming = this.guard.lookAhead(tree).then((ofProject) => {
      const { policy, release } = shown.around(ofProject, { tree, command: '' });
      release();
      return Promise.allSettled([prepareLaunch(), ...parts.map((part) => part.warmUp?.(tree, policy))]);
    });
    // The command meets any fault again, and reports it.
    this.#warming = warming.catch(() => {});
    await this.#warming;
  }

  /** What a command in this tree may touch, for a program that brings a sandbox of its own. */
  policyFor(tree: Tree, agent?: AgentScope): Policy {
    return this.guard.look(tree, agent).policy;
  }

  /** How to start a program that may read `tree` but not write it, and so needs no watching. */
  async readOnly({ argv, env }: Launch, { tree, cwd }: Pick<CommandSpec, 'tree' | 'cwd'>): Promise<Launch> {
    const { backend, shown } = await this.#open();
    this.#holdsServers = true;
    const { userHome } = this.#options.view.machine;
    const programs = argv.filter((word) => isAbsolute(word) && !isFolder(word));
    const command = {
      command: argv.join(' '),
      tree,
      shown: programs.flatMap((path) => surroundingsOf(path, userHome)),
    };
    const { policy } = shown.around(withoutWrites(this.policyFor(tree)), command);
    const confined = backend.confine(withEnv({ argv, env }, shown.env(backend, policy, command)), {
      cwd,
      policy,
      offline: true,
    });
    return { argv: argvToStart(confined), env: confined.env };
  }

  /** The host's port that leads to a command's server at this one. */
  async published(port: number): Promise<number | undefined> {
    const opened = await this.#opened?.catch(() => undefined);
    return opened?.parts.find((part) => part.published)?.published?.(port);
  }

  /** Opens it, since an installed bubblewrap may still be denied its namespaces, or confine nothing. */
  async works(): Promise<boolean> {
    if (!this.fault) await this.#open().catch(() => {});
    return !this.fault;
  }

  /** Gives the next command a new loopback and temporary folder, unless a language server uses the old ones. */
  async renew(): Promise<void> {
    if (!this.#holdsServers) await this.close();
  }

  async close(): Promise<void> {
    const opening = this.#opened;
    this.#opened = undefined;
    const opened = await opening?.catch(() => undefined);
    await this.#warming;
    await Promise.allSettled(opened?.parts.map(async (part) => part.close?.()) ?? []);
    this.#options.view.close();
    // Taking an overlay down waits for the whole disk to be written.
    opened?.backend.keeper.dismiss();
  }

  async #open(): Promise<Opened> {
    const { view, parts, readGrants } = this.#options;
    this.#opened ??= openBackend(view).then((backend) => ({
      backend,
      parts: parts.map((open) => open(backend.enclosure)),
      shown: new Shown(view, readGrants, (path) => this.guard.standIns.holdsSecret(path)),
      inHome: new Set(),
    }));
    const opened = await this.#opened.catch((error) => {
      this.fault = messageOf(error);
      throw new ToolError(`The command did not run, because the sandbox does not work here: ${this.fault}.`);
    });
    if (opened.backend.keeper.alive) return opened;
    await this.close();
    return this.#open();
  }

  /** What a command may take for a change to the user's home folder. */
  #newInHome({ inHome }: Opened, command = ''): string[] {
    const entries = readableEntries(this.#options.view.ownHome.path).filter(({ name }) => !inHome.has(name));
    for (const { name } of entries) inHome.add(name);
    return entries
      .filter((entry) => !(entry.isDirectory() && TOOLS_OWN.test(entry.name)) || command.includes(`/${entry.name}`))
      .map(({ name }) => `~/${name}`);
  }
}

function withEnv(launch: Launch, ...changes: (NodeJS.ProcessEnv | undefined)[]): Launch {
  const variables = Object.entries<string | undefined>(Object.assign({}, launch.env, ...changes));
  return { ...launch, env: Object.fromEntries(variables.filter(([, value]) => value !== undefined)) };
}

const stillThere = (policy: Policy): Policy =>
  joinPolicies(...Object.entries(policy).map(([kind, paths]) => ({ [kind]: paths.filter(statOf) })));
