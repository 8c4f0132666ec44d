import { UserError } from '@tongs/foundation';
import { randomUuid } from '@tongs/foundation/random';
import { orAbort } from '@tongs/foundation/waiting';
import { printJson } from '../terminal/print.ts';

type Fields = Record<string, unknown>;
type Response = { request_id: string; subtype: string; response?: Fields | null; error?: string };

const GONE = 'the caller has closed its input, so it cannot answer';

/** The program at the other end of the stream, as something to ask. */
export class Client {
  readonly #open = new Map<string, (response: Omit<Response, 'request_id'>) => void>();
  #gone = false;

  async request(request: Fields, signal?: AbortSignal): Promise<Fields> {
    if (this.#gone) throw new UserError(GONE);
    const id = randomUuid();
    const answered = new Promise<Omit<Response, 'request_id'>>((resolve) => this.#open.set(id, resolve));
    printJson({ type: 'control_request', request_id: id, request });
    try {
      const { subtype, response, error } = await orAbort(answered, signal);
      if (subtype !== 'success') throw new UserError(error ?? 'the caller gave no reason');
      return response ?? {};
    } finally {
      if (this.#open.delete(id) && signal?.aborted) printJson({ type: 'control_cancel_request', request_id: id });
    }
  }

  take({ request_id, ...response }: Response): void {
    this.#open.get(request_id)?.(response);
  }

  leave(): void {
    this.#gone = true;
    for (const settle of this.#open.values()) settle({ subtype: 'error', error: GONE });
  }
}
