import type { SilenceLimits } from './patience.ts';

/** For what may follow the final event, such as the usage. Some proxies never close the stream. */
const TAIL_MS = 5000;

/** Ends a request when its caller stops it or its stream falls silent. */
export class Watchdog {
  /** Set to the limit that was passed. */
  stalledMs: number | undefined;
  readonly #controller = new AbortController();
  readonly #caller: AbortSignal;
  readonly #limits: SilenceLimits;
  #timer: NodeJS.Timeout;
  #limitMs: number;

  constructor(caller: AbortSignal, limits: SilenceLimits) {
    this.#caller = caller;
    this.#limits = limits;
    this.#limitMs = limits.firstMs;
    this.#timer = this.#arm(limits.firstMs);
    caller.addEventListener('abort', this.abort);
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  readonly abort = (): void => this.#controller.abort();

  alive(): void {
    this.#timer.refresh();
  }

  ending(): void {
    this.#tighten(Math.min(TAIL_MS, this.#limits.laterMs));
  }

  /** The answer has started, so the shorter limit applies. */
  begin(): void {
    this.#tighten(this.#limits.laterMs);
  }

  stop(): void {
    this.#limitMs = 0;
    clearTimeout(this.#timer);
    this.#caller.removeEventListener('abort', this.abort);
  }

  #tighten(ms: number): void {
    if (ms >= this.#limitMs) return;
    this.#limitMs = ms;
    clearTimeout(this.#timer);
    this.#timer = this.#arm(ms);
  }

  #arm(ms: number): NodeJS.Timeout {
    return setTimeout(() => {
      this.stalledMs = ms;
      this.abort();
    }, ms);
  }
}
