import type { Tree } from '@tongs/foundation';
import { type AgentEvent, type ToolResult, textOf } from '@tongs/foundation';
import type { Thread } from '../../thread/thread.ts';
import { clip } from '../compressor/clip.ts';
import { inWorktree, type Workplace } from '../undo/in-worktree.ts';
import type { Crew } from './crew.ts';
import { type Plan, type Step, type StepState, type StepStates, sourceOf, stateOf } from './plan.ts';

const SUMMARY_TOKENS = 1500;
const CHECK_TIMEOUT_MS = 600_000;

export type Denial = Extract<AgentEvent, { type: 'tool_denied' }>;

export interface StepSetting {
  plan: Plan;
  states: StepStates;
  crew: Crew;
  signal: AbortSignal;
  /** The calls that were refused so far, in all steps. */
  denials: Denial[];
  /** Present when the step has to work apart from other writers. */
  createWorktree?(): Promise<Workplace>;
  transition(state: Partial<StepState>): void;
}

/** The run has to end for a cause that is no fault of the step, such as a budget. */
export class Interruption extends Error {}

/** One step: its work, its check, one repair, and for a worktree the merge and the check once more. */
export class StepRun {
  readonly #step: Step;
  readonly #setting: StepSetting;
  #repaired = false;
  #interruption: Interruption | undefined;

  constructor(step: Step, setting: StepSetting) {
    this.#step = step;
    this.#setting = setting;
  }

  async run(): Promise<ToolResult> {
    const { states, createWorktree, transition, signal } = this.#setting;
    const before = stateOf(states, this.#step.id);
    let thread: Thread | undefined;
    // After a crash during the check, the work is already in the project.
    let result: ToolResult = { text: before.output ?? '' };
    if (before.status !== 'checking') {
      transition({ status: 'running', detail: undefined });
      const interrupted = before.status === 'running';
      if (createWorktree) {
        const place = await createWorktree();
        result = await inWorktree(place, async (tree) => {
          const apart = await this.#hire(tree);
          return this.#verified(apart, await this.#work(apart, false), false);
        });
        // The next run starts the step afresh.
        if (result.isError && (signal.aborted || this.#interruption)) await place.worktree.remove();
      } else {
        thread = await this.#hire();
        result = await this.#work(thread, interrupted);
      }
    }
    if (!result.isError && this.#step.check) {
      transition({ status: 'checking', output: result.text });
      result = await this.#verified(thread ?? (await this.#hire()), result, !thread);
    }
    if (result.isError) signal.throwIfAborted();
    if (this.#interruption) throw this.#interruption;
    return result;
  }

  #hire(tree?: Tree): Promise<Thread> {
    const { executor, model } = this.#step;
    const { crew } = this.#setting;
    const looksOnly = executor === 'data' || executor === 'insight';
    const readOnly = looksOnly && !this.#step.writes.length && !this.#step.tool;
    return crew.hire(
      { id: executor, prompt: crew.text(`plans/executor-${executor}`), readOnly },
      { tree, model: model ?? 'inherit' },
    );
  }

  async #work(thread: Thread, interrupted: boolean): Promise<ToolResult> {
    const { tool, params = {} } = this.#step;
    if (!tool) {
      const report = await this.#tell(thread, this.#brief(interrupted), this.#reports(thread));
      return this.#keptFromWriting(thread) ?? report;
    }
    const input = Object.entries(params).map(([name, param]) => {
      const source = sourceOf(param);
      return [name, source === undefined ? param : stateOf(this.#setting.states, source).output];
    });
    return this.#call(thread, tool, Object.fromEntries(input));
  }

  /** A writer whose every edit was refused has not done its step, whatever it reports and its check says. */
  #keptFromWriting({ id, conversation }: Thread): ToolResult | undefined {
    const denial = this.#setting.denials.find(({ agent, writes }) => agent === id && writes);
    if (!denial || !this.#step.writes.length) return undefined;
    for (const { display } of conversation.history('newest')) if (display?.details?.kind === 'diff') return undefined;
    const cure = denial.unanswered ? ' Nobody could be asked: pass --permission-mode acceptEdits.' : '';
    return { text: `Its edits were not allowed.${cure}`, isError: true };
  }

  async #verified(thread: Thread, work: ToolResult, merged: boolean): Promise<ToolResult> {
    const { check, tool } = this.#step;
    if (work.isError || !check) return work;
    const run = async (): Promise<ToolResult & { denied: boolean }> => {
      // A shell of its own starts where the plan does, wherever the step's has gone.
      const checker = await this.#hire(thread.tree);
      const result = await this.#call(checker, 'bash', { command: check, timeout: CHECK_TIMEOUT_MS });
      return { ...result, denied: this.#setting.denials.some(({ agent }) => agent === checker.id) };
    };
    let checked = await run();
    let report = work.text;
    if (checked.isError && !checked.denied && !this.#repaired && !this.#setting.signal.aborted) {
      this.#repaired = true;
      const briefed = thread.conversation.messages.length > 0;
      const prompt = [!briefed && this.#brief(false), this.#setting.crew.text('plans/repair', { check, merged })];
      const repair = await this.#tell(thread, prompt.filter(Boolean).join('\n\n'), [checked.text]);
      if (repair.isError) return repair;
      // A tool's output is data for later steps, so nothing is added to it.
      if (!tool) report += `\n\n${repair.text}`;
      checked = await run();
    }
    return checked.isError ? { text: `The check failed: ${check}\n${checked.text}`, isError: true } : { text: report };
  }

  #brief(interrupted: boolean): string {
    const { title, description, reads, writes, check } = this.#step;
    const { crew, plan } = this.#setting;
    const request = [plan.request, plan.intent.clarification].filter(Boolean).join('\n');
    return crew.text('plans/step', {
      request,
      title,
      description,
      check,
      interrupted,
      reads: reads.join(', '),
      writes: writes.join(', '),
    });
  }

  #reports({ model }: Thread): string[] {
    const { plan, states, crew } = this.#setting;
    return plan.steps
      .filter(({ id }) => this.#step.dependsOn.includes(id))
      .map(({ id, title }) =>
        crew.text('plans/dependency', {
          title,
          summary: clip(stateOf(states, id).output ?? '', SUMMARY_TOKENS, model.family),
        }),
      );
  }

  async #tell(thread: Thread, prompt: string, context: string[]): Promise<ToolResult> {
    const { crew, signal } = this.#setting;
    const { outcome, text } = await crew.run(
      thread,
      { prompt, context, label: `${this.#step.id}: ${this.#step.title}` },
      signal,
    );
    if (outcome === 'max_budget') this.#interruption = new Interruption(text);
    return { text, isError: outcome !== 'done' };
  }

  async #call(scope: Thread, tool: string, input: Record<string, unknown>): Promise<ToolResult> {
    await scope.steering.hold(this.#setting.signal);
    const message = await this.#setting.crew.runTool(tool, input, { scope, signal: this.#setting.signal });
    return { text: textOf(message), isError: message.isError };
  }
}
