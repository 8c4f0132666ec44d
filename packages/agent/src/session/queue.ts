import {
  type EventBody,
  looksLikeCommand,
  messageOf,
  type RunResult,
  stackOf,
  UserError,
  type UserInput,
} from '@tongs/foundation';
import { Steering } from '../loop/steering.ts';

export type Work = (signal: AbortSignal) => Promise<RunResult>;

interface Job {
  text: string;
  work: Work;
  finish(result: RunResult): void;
}

const STOPPED: RunResult = { outcome: 'stopped', text: 'Stopped.', turns: 0 };

/** Runs the main agent's requests one at a time, and holds what the person sends meanwhile. */
export class RequestQueue {
  readonly steering = new Steering({ onChange: () => this.#report() });
  readonly #emit: (event: EventBody) => void;
  readonly #workFor: (input: UserInput) => Work;
  #waiting: Job[] = [];
  #current: AbortController | undefined;
  #drained: Promise<void> = Promise.resolve();

  constructor(emit: (event: EventBody) => void, workFor: (input: UserInput) => Work) {
    this.#emit = emit;
    this.#workFor = workFor;
  }

  get busy(): boolean {
    return this.#current !== undefined;
  }

  add(text: string, work: Work): Promise<RunResult> {
    return new Promise((finish) => {
      this.#waiting.push({ text, work, finish });
      if (this.busy) this.#report();
      else this.#drained = this.#drain();
    });
  }

  /** Takes back all that waits. A draft is one message or one command, so commands that do not fit are named. */
  unqueue(): void {
    const texts = [...this.steering.take(), ...this.#waiting].map(({ text }) => text);
    for (const job of this.#waiting.splice(0)) job.finish(STOPPED);
    this.#report();
    const commands = texts.length > 1 ? texts.filter(looksLikeCommand) : [];
    const messages = texts.filter((text) => !commands.includes(text));
    if (messages.length) this.#emit({ type: 'draft', text: messages.join('\n') });
    for (const command of commands) this.#emit({ type: 'notice', level: 'info', text: `Not run: ${command}` });
  }

  stop(): Promise<void> {
    this.unqueue();
    this.#current?.abort();
    this.steering.resume();
    return this.#drained;
  }

  async #drain(): Promise<void> {
    for (let job = this.#waiting.shift(); job; job = this.#waiting.shift()) {
      this.#current = new AbortController();
      const { signal } = this.#current;
      this.#report();
      this.#emit({ type: 'run_start' });
      const result = await job.work(signal).catch((error): RunResult => {
        if (signal.aborted) return STOPPED;
        if (!(error instanceof UserError)) this.#emit({ type: 'fault', stack: stackOf(error) });
        return { outcome: 'failed', text: messageOf(error), turns: 0 };
      });
      this.#emit({ type: 'run_end', result });
      job.finish(result);
      // What was typed for a task that went well should not run after one that did not.
      if (result.outcome !== 'done' && !signal.aborted) this.unqueue();
      const late = this.steering.take().map((input) => ({ text: input.text, work: this.#workFor(input), finish() {} }));
      this.#waiting.unshift(...late);
    }
    this.#current = undefined;
    this.steering.resume();
    this.#report();
  }

  #report(): void {
    const queued = [...this.steering.pending, ...this.#waiting].map(({ text }) => text);
    this.#emit({
      type: 'status',
      status: { busy: this.busy, paused: this.steering.paused, queued, steering: this.steering.pending.length },
    });
  }
}
