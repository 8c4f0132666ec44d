import { existsSync } from 'node:fs';
import {
  type CommandSpec,
  type Executor,
  messageOf,
  type RenderText,
  type RunningCommand,
  ToolError,
  type Tree,
} from '@tongs/foundation';
import { argvToStart, type Launch, type Shell, shellLaunch } from '../executors/index.ts';
import { openBackend } from './backend.ts';
import { limitsHintedAt } from './explain.ts';
import type { Addition, OpenPart, SandboxPart } from './part.ts';
import { type Backend, joinPolicies, type Policy } from './policy.ts';
import { launchRestarting } from './restart.ts';
import { TreeGuard, type TreeGuardOptions, withoutWrites } from './tree-guard.ts';

export interface SandboxOptions extends TreeGuardOptions {
  shell: Shell;
  /** They prepare each command in this order, after the tree's guard, and finish in the opposite one. */
  parts: OpenPart[];
  /** Whether a command may ask to run outside. */
  mayLeave: boolean;
  text: RenderText;
}

interface Opened {
  backend: Backend;
  parts: SandboxPart[];
}

export class Sandbox implements Executor {
  readonly kind = 'sandbox';
  readonly guard: TreeGuard;
  readonly #options: SandboxOptions;
  #opened: Promise<Opened> | undefined;

  constructor(options: SandboxOptions) {
    this.#options = options;
    this.guard = new TreeGuard(options);
  }

  async start(spec: CommandSpec, signal: AbortSignal): Promise<RunningCommand> {
    const { backend, parts } = await this.#open();
    const additions: Addition[] = [];
    const policy = (): Policy => joinPolicies(...additions.map((addition) => addition.policy));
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
    const afterExit = () => finish((addition) => addition.exited?.());
    const afterEnd = (lingered: boolean) => finish((addition) => addition.ended?.(lingered));

    try {
      for (const part of [this.guard, ...parts]) additions.push(await part.prepare(spec, policy(), signal));
      const plain = shellLaunch(this.#options.shell, spec);
      const env = Object.assign({}, plain.env, ...additions.map((addition) => addition.env));
      for (const name in env) if (env[name] === undefined) delete env[name];
      const binds = additions.flatMap((addition) => addition.binds ?? []);
      const confine = (again: boolean) =>
        backend.confine({ ...plain, env }, spec, again ? stillThere(policy()) : policy(), binds);
      const running = await launchRestarting(confine, spec, signal);
      const exited = running.exited.finally(afterExit);
      const ended = Promise.all([exited, running.ended]).then(() => afterEnd(running.lingers()));
      return { ...running, exited, ended };
    } catch (error) {
      await afterExit();
      await afterEnd(false);
      throw error;
    }
  }

  /** What a command in this tree may touch, for a program that brings a sandbox of its own. */
  policyFor(tree: Tree): Policy {
    return this.guard.look(tree).policy;
  }

  /** How to start a program that may read `tree` but not write it, and so needs no watching. */
  async readOnly({ argv, env }: Launch, { tree, cwd }: Pick<CommandSpec, 'tree' | 'cwd'>): Promise<Launch> {
    const { backend } = await this.#open();
    const spec = { command: argv.join(' '), cwd, tree, onOutput() {} };
    const confined = await backend.confine({ argv, env }, spec, withoutWrites(this.policyFor(tree)));
    return { argv: argvToStart(confined), env: confined.env };
  }

  explain(output: string, command: string): string | undefined {
    const limits = limitsHintedAt(output, command).join('; ');
    return limits
      ? this.#options.text('reminders/sandbox-blocked', { limits, mayLeave: this.#options.mayLeave })
      : undefined;
  }

  async close(): Promise<void> {
    const opening = this.#opened;
    this.#opened = undefined;
    const opened = await opening?.catch(() => undefined);
    await Promise.allSettled(opened?.parts.map(async (part) => part.close?.()) ?? []);
    await opened?.backend.close();
  }

  async #open(): Promise<Opened> {
    const { shell, userHome, parts } = this.#options;
    this.#opened ??= openBackend(shell.env, userHome).then((backend) => ({
      backend,
      parts: parts.map((open) => open(backend.enclosure)),
    }));
    try {
      const opened = await this.#opened;
      if (!opened.backend.usable) throw new Error('the process that held it was ended; try again');
      return opened;
    } catch (error) {
      await this.close();
      throw new ToolError(`The command did not run, because the sandbox does not work here: ${messageOf(error)}.`);
    }
  }
}

const stillThere = (policy: Policy): Policy =>
  joinPolicies(...Object.entries(policy).map(([kind, paths]) => ({ [kind]: paths.filter(existsSync) })));
