import { messageOf } from '../contracts/errors.ts';
import { type AgentEvent, MAIN_AGENT } from '../contracts/protocol.ts';

export type Listener<Value = AgentEvent> = (value: Value) => unknown;

export class Channel<Value> {
  protected readonly listeners = new Set<Listener<Value>>();

  /** Returns the function that unsubscribes. */
  subscribe(listener: Listener<Value>): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  emit(value: Value): void {
    for (const listener of this.listeners) listener(value);
  }
}

/** Its subscribers are front ends and other people's code: one that fails stops neither the agent nor another. */
export class EventBus extends Channel<AgentEvent> {
  readonly #failed = new WeakSet<Listener>();

  override emit(event: AgentEvent): void {
    const failures: [Listener, unknown][] = [];
    for (const listener of this.listeners) {
      try {
        const outcome = listener(event);
        if (outcome instanceof Promise) outcome.catch((error) => this.#report(listener, error));
      } catch (error) {
        failures.push([listener, error]);
      }
    }
    for (const [listener, error] of failures) this.#report(listener, error);
  }

  /** Once for each subscriber, since it may fail on the report as well. */
  #report(listener: Listener, error: unknown): void {
    if (this.#failed.has(listener)) return;
    this.#failed.add(listener);
    this.emit({
      type: 'notice',
      level: 'warning',
      text: `A subscriber failed: ${messageOf(error)}`,
      agent: MAIN_AGENT,
    });
  }
}
