import type { SilenceLimits } from './patience.ts';

/** Ends a request when its caller stops it or its stream falls silent. */
export class Watchdog {
  /** Set to the limit that was passed. */
  stalledMs: number | undefined;
  readonly #controller = new AbortController();
  readonly #caller: AbortSignal;
  readonly #limits: SilenceLimits;
  #timer: NodeJS.Timeout;
  #begun = false;

  constructor(caller: AbortSignal, limits: SilenceLimits) {
    this.#caller = caller;
    this.#limits = limits;
    this.#timer = this.#arm(limits.firstMs);
    caller.addEventListener('abort', this.abort);
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  readonly abort = (): void => this.#controller.abort();

  readonly feed = (): void => void this.#timer.refresh();

  /** The answer has started, so the shorter limit applies. */
  begin(): void {
    if (this.#begun) return;
    this.#begun = true;
    clearTimeout(this.#timer);
    this.#timer = this.#arm(this.#limits.laterMs);
  }

  stop(): void {
    this.#begun = true;
    clearTimeout(this.#timer);
    this.#caller.removeEventListener('abort', this.abort);
  }

  #arm(ms: number): NodeJS.Timeout {
    return setTimeout(() => {
      this.stalledMs = ms;
      this.abort();
    }, ms);
  }
}
