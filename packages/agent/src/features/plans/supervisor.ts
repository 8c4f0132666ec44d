import { type AgentHook, type HookContext, messageOf, type StepStatus } from '@tongs/foundation';
import type { EventBus } from '@tongs/foundation/events';
import { type NodeOutcome, PlanGraph, runGraph } from '@tongs/task/plan-graph';
import type { Workplace } from '../undo/in-worktree.ts';
import type { Crew } from './crew.ts';
import { duration, money } from './describe.ts';
import { type Plan, type Step, type StepState, type StepStates, stateOf } from './plan.ts';
import { type Denial, Interruption, StepRun } from './step.ts';
import type { PlanStore } from './store.ts';

const MAX_TIMER_MS = 2 ** 31 - 1;

export interface SupervisorParts {
  crew: Crew;
  store: PlanStore;
  events: EventBus;
  /** Lets exactly this line run unasked until the request ends. */
  allowCommand(command: string): void;
  createWorktree(title: string, signal: AbortSignal): Promise<Workplace>;
}

/** A tool acts on the project itself, wherever its step would run. */
const writes = (step: Step): boolean => !step.tool && (step.writes.length > 0 || step.executor === 'content');

/** Runs an approved plan within its limits, and stores every transition. */
export class Supervisor {
  readonly states: StepStates;
  readonly #plan: Plan;
  readonly #graph: PlanGraph<Step>;
  readonly #parts: SupervisorParts;
  readonly #context: HookContext;
  readonly #controller = new AbortController();
  readonly #denials: Denial[] = [];
  #interruption: string | undefined;

  constructor(plan: Plan, parts: SupervisorParts, context: HookContext) {
    this.#plan = plan;
    this.#graph = new PlanGraph(plan.steps);
    this.#parts = parts;
    this.#context = context;
    this.states = parts.store.states(plan.id);
  }

  /** In force while the plan runs: it holds the steps to the cost limit. */
  readonly hook: AgentHook = {
    name: 'plan',
    beforeTurn: () => {
      const reason = this.#overCost();
      return reason ? { action: 'stop', outcome: 'max_budget', reason } : undefined;
    },
  };

  /** Returns why the run ended early, if it did. Steps that failed in an earlier run are tried again. */
  async run(): Promise<string | undefined> {
    const { limits, spent, steps } = this.#plan;
    const { scope, signal } = this.#context;
    const [startedAt, earlier] = [performance.now(), spent.seconds];
    const save = (): void => {
      spent.seconds = earlier + (performance.now() - startedAt) / 1000;
      this.#parts.store.save(this.#plan);
    };
    const unsubscribe = this.#parts.events.subscribe((event) => {
      if (event.type === 'tool_denied') this.#denials.push(event);
      if (event.type === 'usage')
        spent.costUsd =
          spent.costUsd === null || event.usage.costUsd === undefined ? null : spent.costUsd + event.usage.costUsd;
      if (event.type === 'usage' || event.type === 'plan_step') save();
    });
    const stop = (): void => this.#abort('Stopped.');
    signal.addEventListener('abort', stop);
    if (signal.aborted) stop();
    const { max_time } = limits;
    const timeUp = (): void =>
      this.#abort(`The plan reached its time limit of ${duration(max_time ?? 0)} (--max-time).`);
    const timer = max_time ? setTimeout(timeUp, Math.min(MAX_TIMER_MS, (max_time - earlier) * 1000)) : undefined;
    if (max_time && earlier >= max_time) timeUp();
    try {
      for (const step of this.#withStatus('failed', 'skipped'))
        this.#transition(step, { status: 'pending', detail: undefined });
      await runGraph(this.#graph, {
        maxParallel: limits.max_parallel,
        alreadyDone: this.#withStatus('done').map(({ id }) => id),
        run: (step) => this.#runStep(step),
        skip: (step, failed) =>
          this.#transition(step, { status: 'skipped', detail: `It needs "${failed.id}", which did not succeed.` }),
      });
      const waiting = this.#withStatus('waiting').map(({ id }) => id);
      if (this.#withStatus('done', 'failed', 'skipped').length === steps.length) return undefined;
      return this.#interruption ?? `Waiting for approval of: ${waiting.join(', ')}.`;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', stop);
      unsubscribe();
      save();
      scope.emit({ type: 'progress', id: 'plan' });
    }
  }

  async #runStep(step: Step): Promise<NodeOutcome> {
    const { signal } = this.#controller;
    this.#interruption ??= this.#overCost();
    if (this.#interruption) return 'held';
    const approval =
      step.needs_approval && !stateOf(this.states, step.id).approved ? await this.#approve(step) : 'done';
    if (approval !== 'done') return approval;

    if (step.check) this.#parts.allowCommand(step.check);
    const startedAt = performance.now();
    const end = (state: StepState): void =>
      this.#transition(step, { ...state, seconds: (performance.now() - startedAt) / 1000 });
    const rivals = this.#plan.steps.filter((other) => writes(other) && this.#graph.mayOverlap(step.id, other.id));
    const apart =
      writes(step) &&
      this.#plan.limits.max_parallel > 1 &&
      rivals.some(({ id }) => stateOf(this.states, id).status !== 'done');
    try {
      const { text, isError } = await new StepRun(step, {
        plan: this.#plan,
        states: this.states,
        crew: this.#parts.crew,
        denials: this.#denials,
        signal,
        createWorktree: apart ? () => this.#parts.createWorktree(step.title, signal) : undefined,
        transition: (state) => this.#transition(step, state),
      }).run();
      end(isError ? { status: 'failed', detail: text } : { status: 'done', output: text });
      return isError ? 'failed' : 'done';
    } catch (error) {
      if (error instanceof Interruption) this.#interruption ??= error.message;
      // The step stays as it was stored, which is how a crash would leave it too.
      if (error instanceof Interruption || signal.aborted) return 'held';
      end({ status: 'failed', detail: messageOf(error) });
      return 'failed';
    }
  }

  async #approve(step: Step): Promise<NodeOutcome> {
    this.#transition(step, { status: 'waiting' });
    const choices = [
      { value: 'run', label: 'Run it' },
      { value: 'skip', label: 'Skip it, and the steps that need it' },
    ];
    const question = {
      kind: 'choice',
      title: `Run the step "${step.title}"?`,
      body: step.description,
      choices,
    } as const;
    const answer = await this.#context.scope.ask(question, this.#controller.signal);
    if (answer === 'run') this.#transition(step, { status: 'pending', approved: true });
    if (answer === 'skip') this.#transition(step, { status: 'skipped', detail: 'The user declined it.' });
    return answer === 'run' ? 'done' : answer === 'skip' ? 'failed' : 'held';
  }

  #transition(step: Step, change: Partial<StepState>): void {
    const { scope } = this.#context;
    const state = { ...stateOf(this.states, step.id), ...change };
    this.states.set(step.id, state);
    this.#parts.store.transition(this.#plan.id, step.id, state);
    scope.emit({
      type: 'plan_step',
      planId: this.#plan.id,
      stepId: step.id,
      title: step.title,
      status: state.status,
      detail: state.detail,
    });
    const active = this.#withStatus('running', 'checking').map(({ id }) => id);
    const count = `${this.#withStatus('done').length} of ${this.#plan.steps.length} steps done`;
    scope.emit({
      type: 'progress',
      id: 'plan',
      text: [`Plan ${this.#plan.id}`, count, active.join(', ')].filter(Boolean).join(' · '),
    });
  }

  #withStatus(...statuses: StepStatus[]): Step[] {
    return this.#plan.steps.filter(({ id }) => statuses.includes(stateOf(this.states, id).status));
  }

  #overCost(): string | undefined {
    const { limits, spent } = this.#plan;
    if (limits.max_cost === undefined || (spent.costUsd ?? 0) < limits.max_cost) return undefined;
    return `The plan reached its cost limit of ${money(limits.max_cost)} (--max-cost).`;
  }

  #abort(reason: string): void {
    this.#interruption ??= reason;
    this.#controller.abort();
  }
}
