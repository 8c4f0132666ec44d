import type { SilenceLimits } from './patience.ts';

/** For what may follow the final event, such as the usage. Some proxies never close the stream. */
const TAIL_MS = 5000;
/** The person hears of a silence after a quarter of its limit, or after this long. */
const MOST_UNTOLD_MS = 30_000;
const LOOKS_PER_LIMIT = 8;

type OnSilence = (silentMs: number, limitMs: number) => void;

/** Ends a request when its caller stops it or its stream falls silent. */
export class Watchdog {
  /** Set to the limit that was passed. */
  stalledMs: number | undefined;
  readonly #controller = new AbortController();
  readonly #caller: AbortSignal;
  readonly #limits: SilenceLimits;
  readonly #tailMs: number;
  /** One timer looks now and then, so that an event of the stream costs no more than noting the time. */
  readonly #timer: NodeJS.Timeout;
  #onSilence: OnSilence | undefined;
  #limitMs: number;
  #heardAt = performance.now();

  /** `onSilence` is called at most once. */
  constructor(caller: AbortSignal, limits: SilenceLimits, onSilence: OnSilence) {
    this.#caller = caller;
    this.#limits = limits;
    this.#onSilence = onSilence;
    this.#limitMs = limits.firstMs;
    this.#tailMs = Math.min(TAIL_MS, limits.laterMs);
    this.#timer = setInterval(() => this.#look(), this.#tailMs / LOOKS_PER_LIMIT);
    caller.addEventListener('abort', this.abort);
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  readonly abort = (): void => this.#controller.abort();

  alive(): void {
    this.#heardAt = performance.now();
  }

  ending(): void {
    this.#onSilence = undefined;
    this.#tighten(this.#tailMs);
  }

  /** The answer has started, so the shorter limit applies. */
  begin(): void {
    this.#tighten(this.#limits.laterMs);
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#caller.removeEventListener('abort', this.abort);
  }

  #tighten(ms: number): void {
    if (ms >= this.#limitMs) return;
    this.#limitMs = ms;
    this.alive();
  }

  #look(): void {
    const silentMs = performance.now() - this.#heardAt;
    const untoldMs = Math.min(this.#limitMs / 4, MOST_UNTOLD_MS);
    if (silentMs < untoldMs) return;
    this.#onSilence?.(untoldMs, this.#limitMs);
    this.#onSilence = undefined;
    if (silentMs < this.#limitMs) return;
    this.stalledMs = this.#limitMs;
    this.abort();
  }
}
