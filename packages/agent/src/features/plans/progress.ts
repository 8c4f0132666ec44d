import type { AgentScope, StepStatus } from '@tongs/foundation';
import { type Plan, type Step, type StepState, type StepStates, stateOf } from './plan.ts';
import type { PlanStore } from './store.ts';

/** Where each step of a running plan stands: stored first, and then shown. */
export class Progress {
  readonly states: StepStates;
  readonly #plan: Plan;
  readonly #store: PlanStore;
  readonly #scope: AgentScope;

  constructor(plan: Plan, store: PlanStore, scope: AgentScope) {
    this.#plan = plan;
    this.#store = store;
    this.#scope = scope;
    this.states = store.states(plan);
  }

  /** Tells nobody, so it can be a part of a transaction. */
  store({ id }: Step, state: StepState): void {
    this.#store.transition(this.#plan.id, id, state);
    this.states.set(id, state);
  }

  transition(step: Step, change: Partial<StepState>): void {
    const state = { ...stateOf(this.states, step.id), ...change };
    this.store(step, state);
    const { status, detail } = state;
    this.#scope.emit({ type: 'plan_step', planId: this.#plan.id, stepId: step.id, title: step.title, status, detail });
    this.show();
  }

  show(): void {
    const { id, steps } = this.#plan;
    const active = this.withStatus('running', 'checking').map((step) => step.id);
    const parts = [`Plan ${id}`, `${this.withStatus('done').length} of ${steps.length} steps done`, active.join(', ')];
    this.#scope.emit({ type: 'progress', id: 'plan', text: parts.filter(Boolean).join(' · ') });
  }

  withStatus(...statuses: StepStatus[]): Step[] {
    return this.#plan.steps.filter(({ id }) => statuses.includes(stateOf(this.states, id).status));
  }
}
