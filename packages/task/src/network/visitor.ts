import type { AgentScope, CommandSpec } from '@tongs/foundation';
import { waitAtMost } from '@tongs/foundation/waiting';
import type { Address } from './door.ts';

const MAX_NOTICES = 8;
const VERDICT_MS = 2000;

/** A running command. */
export class Visitor {
  readonly spec: CommandSpec;
  readonly scope: AgentScope;
  /** What the person answered while it ran, by the rule that was offered. `true` allows. */
  readonly answers = new Map<string, true | { said?: string }>();
  /** The places at which the proxy ended its TLS. One is `trusted` once a request has come. */
  readonly handshakes = new Map<string, Address | 'trusted'>();
  readonly keptFromBrowser = new Set<string>();
  readonly #ending = new AbortController();
  readonly #pending = new Set<Promise<unknown>>();
  readonly #told = new Set<string>();

  constructor(spec: CommandSpec, main: AgentScope) {
    this.spec = spec;
    this.scope = spec.scope ?? main;
  }

  get ended(): AbortSignal {
    return this.#ending.signal;
  }

  /** A command may end without waiting for the verdict on its connection, which the model must still learn. */
  attend<Result>(verdict: Promise<Result>): Promise<Result> {
    this.#pending.add(verdict);
    return verdict.finally(() => this.#pending.delete(verdict));
  }

  async settled(): Promise<void> {
    if (this.#pending.size) await waitAtMost(VERDICT_MS, Promise.allSettled(this.#pending));
  }

  end(): void {
    this.#ending.abort();
  }

  /** Says each thing once, and only so many things. `shown` is for the person. */
  tell(text: string, shown?: { level: 'info' | 'warning'; text: string }): void {
    if (this.#told.has(text) || this.#told.size >= MAX_NOTICES) return;
    this.#told.add(text);
    this.spec.onNotice?.(text.trim());
    if (shown) this.scope.emit({ type: 'notice', ...shown });
  }
}
