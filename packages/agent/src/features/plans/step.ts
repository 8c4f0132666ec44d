import { type AgentEvent, type ToolResult, type Tree, textOf } from '@tongs/foundation';
import type { Thread } from '../../thread/thread.ts';
import { clip } from '../compressor/clip.ts';
import { inWorktree } from '../undo/in-worktree.ts';
import { type Agents, looksOnly } from './agents.ts';
import type { Crew } from './crew.ts';
import { notesFor, type Plan, type Step, type StepState, type StepStates, sourceOf, stateOf } from './plan.ts';
import type { Site } from './site.ts';

const SUMMARY_TOKENS = 1500;
const CHECK_TIMEOUT_MS = 600_000;

export type Denial = Extract<AgentEvent, { type: 'tool_denied' }>;

export interface StepSetting {
  plan: Plan;
  states: StepStates;
  crew: Crew;
  agents: Agents;
  site: Site;
  signal: AbortSignal;
  /** The calls that were refused so far, in all steps. */
  denials: Denial[];
  /** It has to work apart from other writers. */
  apart: boolean;
  /** Resolves when each of the person's messages has reached the steps that it concerns. */
  messagesDelivered(): Promise<void>;
  transition(state: Partial<StepState>): void;
  /** Stores it without telling anybody, so it can be a part of a transaction. */
  commit(state: Partial<StepState>): void;
}

/** The run has to end for a cause that is no fault of the step, such as a budget. */
export class Interruption extends Error {}

/** One step: its work, its check, one repair, and for a worktree the merge and the check once more. */
export class StepRun {
  /** Its work is final, and a message comes too late for it. */
  isClosed = false;
  readonly #step: Step;
  readonly #setting: StepSetting;
  /** Its agent, once that has been briefed. */
  #worker: Thread | undefined;
  #repaired = false;
  #interruption: Interruption | undefined;
  readonly #told = new Set<Thread>();

  constructor(step: Step, setting: StepSetting) {
    this.#step = step;
    this.#setting = setting;
  }

  /** Undefined when a price is unknown. */
  get costUsd(): number | undefined {
    const costs = [...this.#told].flatMap(({ conversation }) =>
      [...conversation.history('newest')].flatMap(({ message }) =>
        message.role === 'assistant' ? [message.usage.costUsd] : [],
      ),
    );
    const known = costs.filter((cost) => cost !== undefined);
    return known.length ? known.reduce((sum, cost) => sum + cost) : undefined;
  }

  /** An agent that has not begun finds the message in its brief. */
  steer(text: string): void {
    this.#worker?.steering.push({ text: this.#setting.crew.text('plans/note', { text }) });
  }

  async run(): Promise<ToolResult> {
    const { states, apart, site, transition, commit, signal } = this.#setting;
    const before = stateOf(states, this.#step.id);
    let thread: Thread | undefined;
    let result: ToolResult = { text: before.output ?? '' };
    this.isClosed = !!before.applied;
    if (!before.applied && apart) result = await this.#apart(before);
    else if (!before.applied) {
      transition({ status: 'running', detail: undefined, trail: site.begin() });
      const worker = await this.#hire();
      thread = worker;
      result = await this.#heeding(worker, await this.#work(worker, !!before.partial), async (work) => work);
      if (!result.isError) commit(this.#applied(result.text));
    }
    if (!result.isError && this.#step.check) {
      transition({ status: 'checking', output: result.text });
      result = await this.#verified(thread ?? (await this.#hire()), result, !thread);
    }
    if (result.isError) signal.throwIfAborted();
    if (this.#interruption) throw this.#interruption;
    return result;
  }

  async #apart({ partial = false }: StepState): Promise<ToolResult> {
    const { site, transition, commit, signal } = this.#setting;
    transition({ status: 'running', detail: undefined, apart: true, trail: site.begin() });
    const place = await site.openWorktree(this.#step.title, signal);
    commit({ worktreeId: place.worktree.tree.id });
    const result = await inWorktree(
      place,
      async (tree) => {
        const thread = await this.#hire(tree);
        return this.#heeding(thread, await this.#work(thread, partial), (work) => this.#verified(thread, work, false));
      },
      (report) => commit(this.#applied(report)),
    );
    // The next run starts the step afresh.
    if (result.isError && (signal.aborted || this.#interruption)) await place.worktree.remove();
    // A merge whose transaction failed has committed nothing.
    if (result.isError) commit({ status: 'running', applied: undefined, worktreeId: undefined });
    return result;
  }

  #applied(output: string): Partial<StepState> {
    const { states, site } = this.#setting;
    const trail = site.end(stateOf(states, this.#step.id).trail);
    return { status: 'checking', applied: true, partial: undefined, worktreeId: undefined, output, trail };
  }

  /** The work is final only once no message of the person's is on its way to it. */
  async #heeding(thread: Thread, first: ToolResult, verify: (work: ToolResult) => Promise<ToolResult>) {
    let result = await verify(first);
    while (!result.isError) {
      await this.#setting.messagesDelivered();
      const said = thread.steering.take().map(({ text }) => text);
      if (!said.length) break;
      const more = await this.#tell(thread, said.join('\n\n'), []);
      result = await verify(more.isError ? more : { text: `${result.text}\n\n${more.text}` });
    }
    this.isClosed = true;
    return result;
  }

  #hire(tree?: Tree): Promise<Thread> {
    const { model, writes, tool } = this.#step;
    const { crew, agents } = this.#setting;
    const agent = agents.of(this.#step);
    const readOnly = agent.readOnly || (looksOnly(agent) && !writes.length && !tool);
    return crew.hire({ ...agent, readOnly }, { tree, model: model ?? 'inherit' });
  }

  async #work(thread: Thread, interrupted: boolean): Promise<ToolResult> {
    const { tool, params = {} } = this.#step;
    if (!tool) {
      this.#worker = thread;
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
    const { crew } = this.#setting;
    if (work.isError || !check) return work;
    const run = async (): Promise<ToolResult & { denied: boolean }> => {
      // A shell of its own starts where the plan does, wherever the step's has gone, and whatever its agent may run.
      const checker = await crew.hire({ id: 'check' }, { tree: thread.tree, model: 'inherit' });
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
      notes: notesFor(plan, this.#step.id),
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
    this.#told.add(thread);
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
