import { relative } from 'node:path';
import type { Worktree } from '@tongs/core/worktrees';
import {
  type AgentScope,
  type AssistantMessage,
  type Block,
  type HookContext,
  messageOf,
  type Stop,
  textOf,
} from '@tongs/foundation';
import { randomHex } from '@tongs/foundation/random';
import { counted, shortList, withoutTimes } from '@tongs/foundation/text';
import type { Host } from '../../host/host.ts';
import { checkFilesAmong } from './check-files.ts';

const TIMEOUT_MS = 3_600_000;
/** Failed checks in a row that end the work: without a changed file, without a new failure, and at all. */
const MOST = { idle: 3, repeated: 8, rounds: 50 };

interface Progress {
  rounds: number;
  idle: number;
  repeated: number;
  failures: Set<string>;
  /** The changes as they were after the last check. */
  work?: string;
}

/** Runs the check whenever an agent says that it is done. */
export class Judge {
  /** For each attempt that passed, the files of the check that it changed or deleted. */
  readonly tampered = new WeakMap<AgentScope, string[]>();
  readonly #host: Pick<Host, 'main' | 'checkpoints' | 'createThread' | 'pipeline' | 'text'>;
  readonly #progress = new WeakMap<AgentScope, Progress>();
  readonly #attempts = new WeakMap<AgentScope, Worktree>();

  constructor(host: Host) {
    this.#host = host;
  }

  /** A new message starts the count afresh. A sub-agent is judged only as an attempt, in its `worktree`. */
  begin(scope: AgentScope, worktree?: Worktree): undefined {
    this.#progress.delete(scope);
    if (worktree) this.#attempts.set(scope, worktree);
  }

  async decide(command: string, reply: AssistantMessage, context: HookContext): Promise<Block | Stop | undefined> {
    const { scope } = context;
    if (scope !== this.#host.main && !this.#attempts.has(scope)) return undefined;
    try {
      const work = await this.#changes(scope);
      const failure = await this.#run(command, context);
      if (failure === undefined) return this.#passed(command, textOf(reply), work, scope);
      const stall = await this.#count(scope, JSON.stringify(work), failure);
      if (!stall) return { action: 'block', reason: this.#host.text('reminders/until-failed', { command, failure }) };
      const reason = [`The check still fails ${stall}: ${command}`, failure, this.#remark(command, work, scope)];
      return { action: 'stop', outcome: 'failed', reason: reason.filter(Boolean).join('\n') };
    } catch (error) {
      // A hook that throws counts as having no objection.
      return { action: 'stop', outcome: 'failed', reason: `The check could not run: ${messageOf(error)}` };
    }
  }

  /** Resolves to its output if it fails. */
  async #run(command: string, { scope, signal }: HookContext): Promise<string | undefined> {
    const { createThread, pipeline } = this.#host;
    // A shell of its own starts where tongs did, wherever the agent's has gone.
    const definition = { id: 'check', name: 'check', description: '', source: 'built-in' };
    const checker = await createThread({ parent: scope, definition, model: 'inherit' });
    checker.emit({ type: 'run_start', label: 'check' });
    const input = { command, timeout: TIMEOUT_MS };
    const call = { type: 'tool_call', id: `own_${randomHex(12)}`, name: 'bash', input } as const;
    const { message, display } = await pipeline.run(call, { scope: checker, signal, isCheck: true });
    checker.emit({ type: 'tool_end', message, display });
    checker.emit({ type: 'run_end', result: { outcome: 'done', text: '', turns: 0 } });
    if (display.details?.kind !== 'command') throw new Error(textOf(message));
    return display.details.exitCode === 0 ? undefined : textOf(message);
  }

  #passed(command: string, reply: string, work: Work[], scope: AgentScope): Stop {
    const remark = this.#remark(command, work, scope);
    scope.emit({ type: 'notice', level: 'info', text: `The check passed: ${command}` });
    if (remark) scope.emit({ type: 'notice', level: 'warning', text: remark });
    return { action: 'stop', outcome: 'done', reason: [reply, remark].filter(Boolean).join('\n\n') };
  }

  #remark(command: string, work: Work[], scope: AgentScope): string {
    const among = (isNew: boolean): string[] => {
      const paths = work.flatMap(({ path, existed }) => (existed === isNew ? [] : path));
      return checkFilesAmong(paths, command, scope.tree.root, scope.cwd);
    };
    const [changed, added] = [among(false), among(true)];
    this.tampered.set(scope, changed);
    const parts = [changed.length && `changed ${shortList(changed)}`, added.length && `added ${shortList(added)}`];
    const what = parts.filter(Boolean).join('; ');
    return what && `The agent changed the tests or the check's own files: it ${what}.`;
  }

  /** Resolves to the reason for giving up, if there is one. */
  async #count(scope: AgentScope, work: string, failure: string): Promise<string | undefined> {
    const progress = this.#progress.get(scope) ?? { rounds: 0, idle: 0, repeated: 0, failures: new Set() };
    this.#progress.set(scope, progress);
    const timeless = withoutTimes(failure);
    progress.rounds += 1;
    progress.idle = progress.work === work ? progress.idle + 1 : 0;
    progress.repeated = progress.failures.has(timeless) ? progress.repeated + 1 : 0;
    progress.failures.add(timeless);
    // What the check itself writes is no progress.
    progress.work = JSON.stringify(await this.#changes(scope));
    if (progress.idle < MOST.idle && progress.repeated < MOST.repeated && progress.rounds < MOST.rounds)
      return undefined;
    const stalled = Math.max(progress.idle, progress.repeated);
    return `after ${counted(progress.rounds, 'round')}${stalled ? `, the last ${stalled} without progress` : ''}`;
  }

  async #changes(scope: AgentScope): Promise<Work[]> {
    const changes = this.#attempts.get(scope)?.fileChanges();
    if (changes) return changes.map(({ path, before, after }) => ({ path, existed: Boolean(before), now: after }));
    return [...(await this.#host.checkpoints.sessionChanges(scope.sessionId))].map(([path, steps]) => ({
      path: relative(scope.tree.root, path),
      existed: Boolean(steps[0]?.before),
      now: steps.at(-1)?.after,
    }));
  }
}

interface Work {
  path: string;
  existed: boolean;
  now: unknown;
}
