import type { HookContext, UserInput } from '@tongs/foundation';
import { Gate, orAbort } from '@tongs/foundation/waiting';
import type { Thread } from '../../thread/thread.ts';
import type { Plan, PlanMessage } from './plan.ts';
import type { PlanStore } from './store.ts';

const NO_IMAGES = "A plan's steps get only your words. Save the image in the project, and name its file.";

export interface InboxParts {
  main: Thread;
  store: PlanStore;
  /** Logs the message in the main conversation, through its hooks and masked. `keep` shares its commit. */
  admit(input: UserInput, keep: (message: PlanMessage) => void): Promise<{ entryId: number } | { refusal: string }>;
}

/** Moves what the person has typed into the stored plan, where a kill cannot lose it. */
export async function takeMessages(plan: Plan, parts: InboxParts, { scope }: HookContext): Promise<PlanMessage[]> {
  const taken: PlanMessage[] = [];
  for (const input of parts.main.steering.take()) {
    const admitted = await parts.admit(input, (message) => {
      plan.messages = [...(plan.messages ?? []), message];
      parts.store.save(plan);
      taken.push(message);
    });
    if ('refusal' in admitted) scope.emit({ type: 'notice', level: 'warning', text: admitted.refusal });
    else if (input.images?.length) scope.emit({ type: 'notice', level: 'warning', text: NO_IMAGES });
  }
  return taken;
}

/** The person's messages to a running plan, from their arrival until the steps have them. */
export class Inbox {
  readonly #plan: Plan;
  readonly #parts: InboxParts;
  readonly #context: HookContext;
  #isDelivering = false;
  #changed = new Gate();

  constructor(plan: Plan, parts: InboxParts, context: HookContext) {
    this.#plan = plan;
    this.#parts = parts;
    this.#context = context;
  }

  get hasMail(): boolean {
    return this.#parts.main.steering.pending.length > 0 || this.#undelivered().length > 0;
  }

  /** Resolves at the next `stir`. */
  get changed(): Promise<void> {
    return this.#changed.opened;
  }

  stir(): void {
    this.#changed.open();
    this.#changed = new Gate();
  }

  async deliver<Value>(work: (messages: PlanMessage[]) => Promise<Value>): Promise<Value | undefined> {
    this.#isDelivering = true;
    try {
      await takeMessages(this.#plan, this.#parts, this.#context);
      const messages = this.#undelivered();
      return messages.length ? await work(messages) : undefined;
    } finally {
      this.#isDelivering = false;
      this.stir();
    }
  }

  async delivered(signal: AbortSignal): Promise<void> {
    while (this.hasMail || this.#isDelivering) await orAbort(this.changed, signal);
  }

  #undelivered(): PlanMessage[] {
    return this.#plan.messages?.filter(({ steps }) => !steps) ?? [];
  }
}
