import type { AgentEvent } from '../contracts/protocol.ts';

export type Listener = (event: AgentEvent) => void;

export class EventBus {
  readonly #listeners = new Set<Listener>();

  /** Returns the function that unsubscribes. */
  subscribe(listener: Listener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  emit(event: AgentEvent): void {
    for (const listener of this.#listeners) listener(event);
  }
}
