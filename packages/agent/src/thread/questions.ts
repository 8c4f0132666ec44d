import type { AnswerTo, Ask, PermissionAnswer, Question } from '@tongs/foundation';
import type { EventBus } from '@tongs/foundation/events';

type Answer = PermissionAnswer | string | undefined;

/** A question goes out as an event, and its answer comes back as a command. */
export class Questions {
  readonly attended: boolean;
  readonly #events: EventBus;
  readonly #open = new Map<string, (answer: Answer) => void>();
  #count = 0;

  constructor(events: EventBus, attended: boolean) {
    this.#events = events;
    this.attended = attended;
  }

  askerFor(agent: string): Ask {
    return async <Asked extends Question>(question: Asked, signal: AbortSignal) => {
      if (!this.attended || signal.aborted) return undefined;
      const answer = await this.#pose(question, agent, signal);
      return fits(question, answer) ? (answer as AnswerTo<Asked>) : undefined;
    };
  }

  answer(id: string, answer: Answer): void {
    this.#open.get(id)?.(answer);
  }

  #pose(question: Question, agent: string, signal: AbortSignal): Promise<Answer> {
    this.#count += 1;
    const id = `q${this.#count}`;
    return new Promise((resolve) => {
      const dismiss = (): void => close(undefined);
      const close = (answer: Answer): void => {
        this.#open.delete(id);
        signal.removeEventListener('abort', dismiss);
        this.#events.emit({ type: 'question_closed', id, agent });
        resolve(answer);
      };
      this.#open.set(id, close);
      signal.addEventListener('abort', dismiss);
      this.#events.emit({ type: 'question', id, question, agent });
    });
  }
}

/** Answers come from front ends that types cannot check, and a stray one must never read as a yes. */
function fits(question: Question, answer: Answer): boolean {
  if (question.kind !== 'permission') return typeof answer === 'string';
  return typeof answer === 'object' && ['once', 'session', 'always', 'deny'].includes(answer?.decision);
}
