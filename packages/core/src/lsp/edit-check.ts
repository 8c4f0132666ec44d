import { orAbort, waitAtMost } from '@tongs/foundation/waiting';
import type { Client, Errors, Texts } from './client.ts';
import { introducedErrors } from './introduced.ts';
import type { Diagnostic } from './protocol.ts';

/** How long an edit's result waits for its errors. */
const WITH_RESULT_MS = 2000;
/** How long a finished agent waits for them, since no later request would bring them. */
const AT_FINISH_MS = 8000;

export interface NewError extends Diagnostic {
  path: string;
}

/**
 * One agent's edits that one server has yet to judge. The server is shown the files as they were before
 * the first of these edits, and as they are now. So no error is reported that a later edit has mended.
 */
export class EditCheck {
  readonly #client: () => Promise<Client | undefined>;
  readonly #originals: Texts = new Map();
  #baseline: { texts: Texts; errors: Promise<Errors> } | undefined;
  #running: { done: Promise<void>; superseded: AbortController } | undefined;
  #found: NewError[] | undefined;
  #keepsUp = true;
  #waitedAtFinish = false;

  constructor(client: () => Promise<Client | undefined>) {
    this.#client = client;
  }

  add(originals: Texts): void {
    for (const [path, text] of originals) if (!this.#originals.has(path)) this.#originals.set(path, text);
    this.#found = undefined;
    this.#running?.superseded.abort();
    const superseded = new AbortController();
    const done = this.#compare(superseded.signal)
      // A server that fails has had its notice, and one that refuses a file has nothing to say of it.
      .catch(() => [])
      .then((found) => {
        if (superseded.signal.aborted) return;
        this.#found = found;
        this.#running = undefined;
        this.#waitedAtFinish = false;
      });
    this.#running = { done, superseded };
  }

  /** Judges again what has not been delivered, since the files may have changed. */
  redo(): void {
    if (this.#found?.length === 0) this.take();
    if (this.#originals.size) this.add(new Map());
  }

  /** A server that missed the bound is not waited for again until it has kept it once. */
  async waitForResult(signal: AbortSignal): Promise<void> {
    if (!this.#running || !this.#keepsUp) return;
    await waitAtMost(WITH_RESULT_MS, orAbort(this.#running.done, signal)).catch(() => {});
    if (this.#running) this.#keepsUp = false;
  }

  async waitAtFinish(signal: AbortSignal): Promise<void> {
    if (!this.#running || this.#waitedAtFinish) return;
    this.#waitedAtFinish = true;
    await waitAtMost(AT_FINISH_MS, orAbort(this.#running.done, signal)).catch(() => {});
  }

  /** The errors if they are ready. From then on they count as old. */
  take(): NewError[] {
    const found = this.#found;
    if (!found) return [];
    this.#found = undefined;
    this.#baseline = undefined;
    this.#originals.clear();
    return found;
  }

  async #compare(signal: AbortSignal): Promise<NewError[]> {
    const client = await this.#client();
    if (!client) return [];
    for (const path of this.#originals.keys()) client.follow(path);
    const now = client.snapshot(this.#originals.keys());
    const before = new Map([...now, ...this.#originals]);
    // A later edit mostly needs the same baseline, so it does not stop this one.
    if (!this.#baseline || !areEqual(this.#baseline.texts, before))
      this.#baseline = { texts: before, errors: client.errorsIn(before, client.ended) };
    const oldErrors = await this.#baseline.errors;

    const started = performance.now();
    const newErrors = await client.errorsIn(now, signal);
    this.#keepsUp = performance.now() - started < WITH_RESULT_MS;
    return [...now].flatMap(([path, text]) =>
      introducedErrors(
        { text: before.get(path) ?? '', errors: oldErrors.get(path) ?? [] },
        { text, errors: newErrors.get(path) ?? [] },
      ).map((error) => ({ ...error, path })),
    );
  }
}

const areEqual = (a: Texts, b: Texts): boolean =>
  a.size === b.size && [...a].every(([path, text]) => b.get(path) === text);
