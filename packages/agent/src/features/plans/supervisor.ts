import { type AgentHook, type HookContext, MAIN_AGENT, messageOf } from '@tongs/foundation';
import type { EventBus } from '@tongs/foundation/events';
import { type NodeOutcome, PlanGraph, type Revision, runGraph } from '@tongs/task/plan-graph';
import { maskDeep } from '../../pipeline/mask.ts';
import { type Agents, isWriter } from './agents.ts';
import type { Crew } from './crew.ts';
import { describeCheck, describeStep, duration, money } from './describe.ts';
import { Inbox, type InboxParts } from './inbox.ts';
import { type Plan, type PlanMessage, type Step, type StepState, type StepStates, stateOf } from './plan.ts';
import { Progress } from './progress.ts';
import type { Site } from './site.ts';
import { approveRevision, decideSteer, type Reach, type Steer } from './steer.ts';
import { type Denial, Interruption, StepRun } from './step.ts';
import type { Resources } from './steps.ts';

const MAX_TIMER_MS = 2 ** 31 - 1;

export interface SupervisorParts extends InboxParts {
  crew: Crew;
  agents: Agents;
  site: Site;
  events: EventBus;
  resources(): Promise<Resources>;
  mask(text: string): string;
  /** Lets exactly this line run unasked until the request ends. */
  allowCommand(command: string): void;
}

/** A step that the scheduler has started. It has no `run` while it waits for its approval. */
interface Active {
  stop: AbortController;
  ended: Promise<NodeOutcome>;
  run?: StepRun;
}

/** Runs an approved plan within its limits, takes the person's messages, and stores every transition. */
export class Supervisor {
  readonly states: StepStates;
  readonly #plan: Plan;
  #graph: PlanGraph<Step>;
  readonly #parts: SupervisorParts;
  readonly #context: HookContext;
  readonly #inbox: Inbox;
  readonly #progress: Progress;
  readonly #controller = new AbortController();
  readonly #active = new Map<string, Active>();
  readonly #denials: Denial[] = [];
  #interruption: string | undefined;

  constructor(plan: Plan, parts: SupervisorParts, context: HookContext) {
    this.#plan = plan;
    this.#graph = new PlanGraph(plan.steps);
    this.#parts = parts;
    this.#context = context;
    this.#inbox = new Inbox(plan, parts, context);
    this.#progress = new Progress(plan, parts.store, context.scope);
    this.states = this.#progress.states;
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
    const { limits, spent } = this.#plan;
    const { scope, signal } = this.#context;
    const [startedAt, earlier] = [performance.now(), spent.seconds];
    const save = (): void => {
      spent.seconds = earlier + (performance.now() - startedAt) / 1000;
      this.#parts.store.save(this.#plan);
    };
    const unsubscribe = this.#parts.events.subscribe((event) => {
      if (event.type === 'status' && event.agent === MAIN_AGENT && event.status.steering) this.#inbox.stir();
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
      await this.#reset(this.#progress.withStatus('running', 'checking', 'failed', 'skipped'));
      await this.#parts.site.sweep();
      await runGraph(this.#graph, {
        maxParallel: limits.max_parallel,
        alreadyDone: this.#progress.withStatus('done').map(({ id }) => id),
        run: (step) => this.#start(step),
        skip: (step, failed) =>
          this.#progress.transition(step, {
            status: 'skipped',
            detail: `It needs "${failed.id}", which did not succeed.`,
          }),
        revisions: {
          isDue: () => !this.#controller.signal.aborted && this.#inbox.hasMail,
          due: () => this.#inbox.changed,
          make: () =>
            this.#inbox
              .deliver((messages) => this.#steer(messages))
              .catch((error) => void this.#abort(`Your message could not be dealt with. ${messageOf(error)}`)),
        },
      });
      const waiting = this.#progress.withStatus('waiting').map(({ id }) => id);
      const isOver = this.#progress.withStatus('done', 'failed', 'skipped').length === this.#plan.steps.length;
      if (isOver && !this.#inbox.hasMail) return undefined;
      return this.#interruption ?? `Waiting for approval of: ${waiting.join(', ')}.`;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', stop);
      unsubscribe();
      save();
      scope.emit({ type: 'progress', id: 'plan' });
    }
  }

  /** The latest first, since each is taken back to where it began. */
  async #reset(steps: Step[]): Promise<void> {
    const began = ({ id }: Step): number => stateOf(this.states, id).trail?.since ?? 0;
    for (const step of steps.toSorted((a, b) => began(b) - began(a)))
      this.#progress.store(step, await this.#parts.site.reset(step, this.states, this.#context.signal));
  }

  #reachOf({ id }: Step): Reach {
    const { status, applied } = stateOf(this.states, id);
    if (status === 'failed') return status;
    if (status === 'done' || applied) return 'finished';
    const run = this.#active.get(id)?.run;
    return run ? (run.isClosed ? 'finished' : 'running') : 'not started';
  }

  /** Until it is over no step starts, and none that runs becomes final. */
  async #steer(messages: PlanMessage[]): Promise<Revision<Step> | undefined> {
    const plan = this.#plan;
    const { scope } = this.#context;
    const { signal } = this.#controller;
    const text = messages.map((message) => message.text).join('\n\n');
    const reach = new Map(plan.steps.map((step) => [step.id, this.#reachOf(step)]));
    const { answer, tell, revision } = await this.#parts
      .resources()
      .then((resources) =>
        decideSteer(text, { plan, states: this.states, reach }, { ...this.#parts, resources }, signal),
      )
      .catch((error): Steer => {
        const overCost = this.#overCost();
        if (overCost) this.#abort(overCost);
        signal.throwIfAborted();
        const open = plan.steps.filter(({ id, tool }) => !tool && reach.get(id) !== 'finished').map(({ id }) => id);
        return { answer: `Which steps your message concerns is unknown. ${messageOf(error)}`, tell: open };
      });
    if (answer) scope.emit({ type: 'output', text: answer });

    const steps = revision && (await approveRevision(plan, maskDeep(revision.steps, this.#parts), { scope, signal }));
    const reopened = steps ? revision.reopened : [];
    if (steps) await this.#replace(steps, reopened);
    const told = plan.steps.filter(({ id, tool }) => !tool && tell.includes(id)).map(({ id }) => id);
    for (const message of messages) message.steps = told;
    this.#parts.store.save(plan);
    for (const id of told) this.#active.get(id)?.run?.steer(text);
    const said = [
      revision && (steps ? 'The plan is revised.' : 'The plan stays as it was.'),
      told.length && `Your message goes to: ${told.join(', ')}.`,
    ];
    scope.emit({
      type: 'notice',
      level: 'info',
      text: said.filter(Boolean).join(' ') || 'Your message changes no step.',
    });
    return steps && { graph: this.#graph, reopened };
  }

  async #replace(steps: Step[], reopened: string[]): Promise<void> {
    const plan = this.#plan;
    const active = reopened.flatMap((id) => this.#active.get(id) ?? []);
    for (const { stop } of active) stop.abort();
    await Promise.all(active.map(({ ended }) => ended));
    await this.#reset(
      this.#progress.withStatus('running', 'failed', 'skipped').filter(({ id }) => reopened.includes(id)),
    );
    // A new step may have the id of one that was removed, and a changed one is not the one that was approved.
    for (const step of steps) {
      const old = plan.steps.find(({ id }) => id === step.id);
      if (old && (!reopened.includes(step.id) || JSON.stringify(old) === JSON.stringify(step))) continue;
      const { partial, applied } = stateOf(this.states, step.id);
      this.#progress.store(step, { status: 'pending', partial: old && (partial || applied) });
    }
    plan.steps = steps;
    this.#graph = new PlanGraph(steps);
    this.#progress.show();
  }

  #start(step: Step): Promise<NodeOutcome> {
    const stop = new AbortController();
    const ended = Promise.resolve()
      .then(() => this.#runStep(step, active))
      .finally(() => this.#active.delete(step.id));
    const active: Active = { stop, ended };
    this.#active.set(step.id, active);
    if (this.#controller.signal.aborted) stop.abort();
    return ended;
  }

  /** A tool acts on the project itself, wherever its step would run. */
  #writes(step: Step): boolean {
    const agent = this.#parts.agents.find(step);
    return !step.tool && (step.writes.length > 0 || (!!agent && isWriter(agent)));
  }

  /** Steps that write work apart if they can overlap. */
  #needsWorktree(step: Step): boolean {
    const isRival = (other: Step): boolean =>
      this.#graph.mayOverlap(step.id, other.id) &&
      stateOf(this.states, other.id).status !== 'done' &&
      this.#writes(other);
    return this.#plan.limits.max_parallel > 1 && this.#writes(step) && this.#plan.steps.some(isRival);
  }

  async #runStep(step: Step, active: Active): Promise<NodeOutcome> {
    const { signal } = active.stop;
    this.#interruption ??= this.#overCost();
    if (this.#interruption) return 'held';
    const { approved, applied } = stateOf(this.states, step.id);
    const approval = step.needs_approval && !approved ? await this.#approve(step, signal) : 'done';
    if (approval !== 'done') return approval;

    if (step.check) this.#parts.allowCommand(step.check);
    const startedAt = performance.now();
    const { crew, agents, site } = this.#parts;
    const run = new StepRun(step, {
      plan: this.#plan,
      states: this.states,
      crew,
      agents,
      site,
      denials: this.#denials,
      signal,
      apart: this.#needsWorktree(step),
      messagesDelivered: () => this.#inbox.delivered(signal),
      transition: (change) => this.#progress.transition(step, change),
      commit: (change) => this.#progress.store(step, { ...stateOf(this.states, step.id), ...change }),
    });
    active.run = run;
    const end = (state: StepState): void => {
      const { trail } = stateOf(this.states, step.id);
      const took = !applied && { seconds: (performance.now() - startedAt) / 1000, costUsd: run.costUsd };
      this.#progress.transition(step, { ...state, ...took, trail: trail?.since && !applied ? site.end(trail) : trail });
    };
    try {
      const { text, isError } = await run.run();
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

  async #approve(step: Step, signal: AbortSignal): Promise<NodeOutcome> {
    this.#progress.transition(step, { status: 'waiting' });
    const choices = [
      { value: 'run', label: 'Run it' },
      { value: 'skip', label: 'Skip it, and the steps that need it' },
    ];
    const question = {
      kind: 'choice',
      title: `Run the step "${step.title}"?`,
      body: [
        describeStep(step, this.#plan, new Map()),
        ...describeCheck(step).map((line) => `Its check:\n${line}`),
      ].join('\n\n'),
      choices,
    } as const;
    const answer = await this.#context.scope.ask(question, signal);
    if (answer === 'run') this.#progress.transition(step, { status: 'pending', approved: true });
    if (answer === 'skip') this.#progress.transition(step, { status: 'skipped', detail: 'The user declined it.' });
    return answer === 'run' ? 'done' : answer === 'skip' ? 'failed' : 'held';
  }

  #overCost(): string | undefined {
    const { limits, spent } = this.#plan;
    if (limits.max_cost === undefined || (spent.costUsd ?? 0) < limits.max_cost) return undefined;
    return `The plan reached its cost limit of ${money(limits.max_cost)} (--max-cost).`;
  }

  #abort(reason: string): void {
    this.#interruption ??= reason;
    this.#controller.abort();
    for (const { stop } of this.#active.values()) stop.abort();
  }
}
