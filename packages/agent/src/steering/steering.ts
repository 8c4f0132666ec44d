import type { UserInput } from '@tongs/foundation';

/** What the person wants of a running loop. The loop looks at it between tool calls and requests. */
export class Steering {
  #messages: UserInput[] = [];
  #gate: { opened: Promise<void>; open(): void } | undefined;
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
    let open = (): void => {};
    const opened = new Promise<void>((resolve) => {
      open = resolve;
    });
    this.#gate = { opened, open };
    this.#onChange();
  }

  resume(): void {
    if (!this.#gate) return;
    this.#gate.open();
    this.#gate = undefined;
    this.#onChange();
  }

  /** Waits while paused. Stopping resumes, so this wait needs no signal of its own. */
  async hold(): Promise<void> {
    await (this.#gate?.opened ?? this.#parent?.hold());
  }
}
