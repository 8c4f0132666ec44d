import type { SilenceLimits } from './patience.ts';

/** For what may follow the final event, such as the usage. Some proxies never close the stream. */
const TAIL_MS = 5000;
/** The person hears of a silence after a quarter of its limit, or after this long. */
const MOST_UNTOLD_MS = 30_000;

type OnSilence = (silentMs: number, limitMs: number) => void;

/** Ends a request when its caller stops it or its stream falls silent. */
export class Watchdog {
  /** Set to the limit that was passed. */
  stalledMs: number | undefined;
  readonly #controller = new AbortController();
  readonly #caller: AbortSignal;
  readonly #limits: SilenceLimits;
  #onSilence: OnSilence | undefined;
  #timers: NodeJS.Timeout[] = [];
  #limitMs = Number.POSITIVE_INFINITY;

  /** `onSilence` is called at most once. */
  constructor(caller: AbortSignal, limits: SilenceLimits, onSilence: OnSilence) {
    this.#caller = caller;
    this.#limits = limits;
    this.#onSilence = onSilence;
    this.#tighten(limits.firstMs);
    caller.addEventListener('abort', this.abort);
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  readonly abort = (): void => this.#controller.abort();

  alive(): void {
    for (const timer of this.#timers) timer.refresh();
  }

  ending(): void {
    this.#onSilence = undefined;
    this.#tighten(Math.min(TAIL_MS, this.#limits.laterMs));
  }

  /** The answer has started, so the shorter limit applies. */
  begin(): void {
    this.#tighten(this.#limits.laterMs);
  }

  stop(): void {
    this.#limitMs = 0;
    this.#timers.splice(0).forEach(clearTimeout);
    this.#caller.removeEventListener('abort', this.abort);
  }

  #tighten(ms: number): void {
    if (ms >= this.#limitMs) return;
    this.#limitMs = ms;
    this.#timers.forEach(clearTimeout);
    const untoldMs = Math.min(ms / 4, MOST_UNTOLD_MS);
    const tell = (): void => {
      this.#onSilence?.(untoldMs, ms);
      this.#onSilence = undefined;
    };
    const giveUp = (): void => {
      this.stalledMs = ms;
      this.abort();
    };
    this.#timers = [setTimeout(tell, untoldMs), setTimeout(giveUp, ms)];
  }
}
