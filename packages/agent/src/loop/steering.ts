import type { UserInput } from '@tongs/foundation';
import { Gate, orAbort } from '@tongs/foundation/waiting';

/** What the person wants of a running loop. The loop looks at it between tool calls and requests. */
export class Steering {
  #messages: UserInput[] = [];
  #gate: Gate | undefined;
  readonly #onChange: () => void;
  readonly #parent: Steering | undefined;

  /** A sub-agent takes none of its `parent`'s messages, but pauses with it. */
  constructor({ onChange = () => {}, parent }: { onChange?: () => void; parent?: Steering } = {}) {
    this.#onChange = onChange;
    this.#parent = parent;
  }

  get pending(): readonly UserInput[] {
    return this.#messages;
  }

  get paused(): boolean {
    return this.#gate !== undefined;
  }

  push(input: UserInput): void {
    this.#messages.push(input);
    this.#onChange();
  }

  take(): UserInput[] {
    const taken = this.#messages;
    this.#messages = [];
    if (taken.length) this.#onChange();
    return taken;
  }

  pause(): void {
    if (this.#gate) return;
    this.#gate = new Gate();
    this.#onChange();
  }

  resume(): void {
    if (!this.#gate) return;
    this.#gate.open();
    this.#gate = undefined;
    this.#onChange();
  }

  /** Waits while paused, or until the signal fires. */
  async hold(signal: AbortSignal): Promise<void> {
    await (this.#gate ? orAbort(this.#gate.opened, signal).catch(() => {}) : this.#parent?.hold(signal));
  }
}
