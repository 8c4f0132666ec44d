import {
  type AgentHook,
  type HookContext,
  NO_TOKENS,
  type Outcome,
  type RunResult,
  textOf,
  textPart,
  UserError,
} from '@tongs/foundation';
import type { PlanLimits } from '@tongs/foundation/plan-limits';
import { randomHex } from '@tongs/foundation/random';
import { maskDeep } from '../../pipeline/mask.ts';
import { clip } from '../compressor/clip.ts';
import { parsePlanArguments } from './arguments.ts';
import { describePlan, showPlan } from './describe.ts';
import { review, revise } from './gate.ts';
import { takeMessages } from './inbox.ts';
import { type Plan, stateOf } from './plan.ts';
import { Planner } from './planner.ts';
import { ledgerOf, respond } from './respond.ts';
import { type Resources, totalCost } from './steps.ts';
import { Supervisor, type SupervisorParts } from './supervisor.ts';
import { understand } from './understand.ts';

const DEFAULT_PARALLEL = 4;
const EARLIER_TOKENS = 1500;

export interface StageParts extends SupervisorParts {
  home: string;
  defaultLimits?: PlanLimits;
  /** Logs the typed line as the user's request. Throws if a hook refuses it. */
  beginRequest(): Promise<void>;
  withHook<Value>(hook: AgentHook, work: () => Promise<Value>): Promise<Value>;
}

/** `/plan`: understand, plan, the person's gate, execute, respond. */
export class PlanStages {
  readonly #parts: StageParts;
  readonly #context: HookContext;

  constructor(parts: StageParts, signal: AbortSignal) {
    this.#parts = parts;
    this.#context = { scope: parts.main, signal };
  }

  async run(args: string): Promise<RunResult> {
    const { main, store } = this.#parts;
    const parsed = parsePlanArguments(args);
    if (parsed.verb === 'new') return this.#create(this.#parts.mask(parsed.request), parsed.limits);
    if (parsed.verb === 'list') {
      const lines = store
        .list()
        .map(({ id, status, request }) => `- \`${id}\` ${status}: ${request.split('\n')[0]?.slice(0, 80)}`);
      return this.#show(lines.join('\n') || 'No plans yet.');
    }
    const plan = store.find(parsed.id);
    if (parsed.verb === 'show') return this.#show(showPlan(plan, store.states(plan)));
    if (plan.status === 'done' || plan.status === 'rejected') throw new UserError(`Plan ${plan.id} is ${plan.status}.`);
    if (plan.status === 'proposed' && parsed.verb === 'resume' && !main.attended) {
      throw new UserError(`Plan ${plan.id} is not approved yet. Approve it with \`tongs plan approve ${plan.id}\`.`);
    }
    Object.assign(plan.limits, parsed.limits);
    return store.exclusively(plan.id, async (moved) => {
      // One request's changes lie in one tree.
      if (moved) plan.requestId = undefined;
      await this.#rejoinRequest(plan);
      store.save(plan);
      if (plan.status !== 'proposed' || parsed.verb === 'approve')
        return this.#execute(plan, parsed.verb === 'approve');
      const resources = await this.#parts.resources();
      return this.#offer(plan, new Planner(this.#parts.crew, resources, () => plan.limits), resources);
    });
  }

  async #create(request: string, given: PlanLimits): Promise<RunResult> {
    const { main, crew, store, defaultLimits } = this.#parts;
    const resources = await this.#parts.resources();
    const said = main.conversation.messages.flatMap((message) => {
      const words = message.role === 'user' ? message.typed : message.role === 'assistant' && textOf(message);
      return words ? `${message.role}: ${words}` : [];
    });
    const message = crew.text('plans/request', {
      request,
      earlier: clip(said.slice(-4).join('\n'), EARLIER_TOKENS, main.model.family),
    });
    await this.#parts.beginRequest();

    const intent = await understand(message, resources.taxonomy, crew, this.#context);
    const plan: Plan = {
      id: randomHex(8),
      createdAt: new Date().toISOString(),
      status: 'proposed',
      request,
      intent: { ...intent, clarification: intent.clarification && this.#parts.mask(intent.clarification) },
      steps: [],
      limits: { max_parallel: DEFAULT_PARALLEL, ...defaultLimits, ...given },
      sessionId: main.sessionId,
      requestId: main.requestId,
      spent: { seconds: 0, costUsd: 0 },
    };
    const planner = new Planner(crew, resources, () => plan.limits);
    plan.steps = await planner.propose(message, plan.intent, this.#context.signal);
    store.save(plan);
    return store.exclusively(plan.id, () => this.#offer(plan, planner, resources));
  }

  async #offer(plan: Plan, planner: Planner, resources: Resources): Promise<RunResult> {
    const { main, store } = this.#parts;
    main.emit({ type: 'plan', planId: plan.id });
    const save = (): void => {
      // The person may have typed a secret into the editor.
      plan.steps = maskDeep(plan.steps, this.#parts);
      store.save(plan);
    };
    // What the person has typed while the planner worked goes into the plan before they see it.
    while (main.steering.pending.length) {
      const said = await takeMessages(plan, this.#parts, this.#context);
      for (const message of said) message.steps = [];
      if (said.length) await revise(plan, said.map(({ text }) => text).join('\n\n'), planner, this.#context);
      save();
    }
    const decision = await review(plan, { planner, resources, save }, this.#context);
    if (decision === 'approve') return this.#execute(plan, false);
    if (decision === 'reject') {
      store.save({ ...plan, status: 'rejected' });
      return this.#answer(`Plan ${plan.id} is rejected. Nothing ran.`);
    }
    const saved = `Plan ${plan.id} is saved, and nothing has run. To run it: ${this.#command('approve', plan)}`;
    return this.#answer(main.attended ? saved : `${describePlan(plan, new Map())}\n\n${saved}`);
  }

  /** Goes on under the plan's own request if nothing came after it, so that one undo reverts all of its runs. */
  async #rejoinRequest(plan: Plan): Promise<void> {
    const { main } = this.#parts;
    for (const { id, message } of main.conversation.history('newest')) {
      if (message.role !== 'user' || message.typed === undefined) continue;
      if (id === plan.requestId) return main.beginRequest(id);
      if (!plan.messages?.some(({ entryId }) => entryId === id)) break;
    }
    await this.#parts.beginRequest();
    Object.assign(plan, { sessionId: main.sessionId, requestId: main.requestId });
  }

  async #execute(plan: Plan, approveWaiting: boolean): Promise<RunResult> {
    const { main, store, crew, home, withHook } = this.#parts;
    if (main.mode === 'plan' && plan.steps.some((step) => step.writes.length || step.check)) {
      throw new UserError(`The mode "plan" allows no changes. Switch it, then: ${this.#command('approve', plan)}`);
    }
    if (plan.limits.max_cost !== undefined && totalCost(plan.steps) === null) {
      throw new UserError(
        "The plan has a cost limit, but a model's price is unknown. Give the price in the settings, or drop the limit.",
      );
    }
    plan.status = 'approved';
    store.save(plan);
    main.emit({ type: 'plan', planId: plan.id });
    for (const [id, state] of store.states(plan)) {
      if (approveWaiting && state.status === 'waiting')
        store.transition(plan.id, id, { ...state, status: 'pending', approved: true });
    }
    const supervisor = new Supervisor(plan, this.#parts, this.#context);
    const interruption = await withHook(supervisor.hook, () => supervisor.run());
    const { states } = supervisor;
    if (interruption) {
      store.save({ ...plan, status: 'paused' });
      const verb = interruption.startsWith('Waiting') ? 'approve' : 'resume';
      const outcome = this.#context.signal.aborted ? 'stopped' : 'failed';
      return this.#answer(ledgerOf(plan, states), outcome, `${interruption} To go on: ${this.#command(verb, plan)}`);
    }
    const unfinished = plan.steps.filter(({ id }) => stateOf(states, id).status !== 'done');
    plan.status = unfinished.length ? 'failed' : 'done';
    const report = await respond(plan, states, crew, home, this.#context);
    // Only now, so that after a kill a resume still writes the report.
    store.save(plan);
    if (!unfinished.length) return this.#answer(report);
    const cause = `${unfinished.length} of ${plan.steps.length} steps did not succeed. To try them again: ${this.#command('resume', plan)}`;
    return this.#answer(report, 'failed', cause);
  }

  #command(verb: string, { id }: Plan): string {
    return `\`${this.#parts.main.attended ? '/' : 'tongs '}plan ${verb} ${id}\``;
  }

  #show(text: string): RunResult {
    this.#parts.main.emit({ type: 'output', text });
    return { outcome: 'done', text, turns: 0 };
  }

  /** Logged as the agent's reply too, so that the conversation can go on from it. */
  #answer(text: string, outcome: Outcome = 'done', cause = text): RunResult {
    const { conversation, model } = this.#parts.main;
    conversation.append({
      kind: 'message',
      message: { role: 'assistant', content: [textPart(text)], model: model.name, stopReason: 'end', usage: NO_TOKENS },
    });
    return { ...this.#show(text), outcome, text: cause };
  }
}
