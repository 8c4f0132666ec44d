const GRACE_MS = 80;

export interface CallControl {
  signal: AbortSignal;
  background: AbortSignal;
}

/** The calls that are running, so that the person can cancel one or send them to the background. */
export class RunningCalls {
  readonly #calls = new Map<string, { title: string; cancel: AbortController; background: AbortController }>();

  async track<Value>(
    { callId, title }: { callId: string; title: string },
    signal: AbortSignal,
    work: (control: CallControl) => Promise<Value>,
  ): Promise<Value> {
    const call = { title, cancel: new AbortController(), background: new AbortController() };
    const cancel = (): void => call.cancel.abort();
    if (signal.aborted) cancel();
    signal.addEventListener('abort', cancel);
    this.#calls.set(callId, call);
    try {
      return await work({ signal: call.cancel.signal, background: call.background.signal });
    } finally {
      signal.removeEventListener('abort', cancel);
      this.#calls.delete(callId);
    }
  }

  list(): { callId: string; title: string }[] {
    return Array.from(this.#calls, ([callId, { title }]) => ({ callId, title }));
  }

  cancel(callId: string): void {
    this.#calls.get(callId)?.cancel.abort();
  }

  sendToBackground(): void {
    for (const call of this.#calls.values()) call.background.abort();
  }
}

/** A stopped tool gets a moment to hand over its output so far. One that ignores the signal is left behind. */
export function untilStopped<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const giveUp = (): unknown => setTimeout(() => reject(signal.reason), GRACE_MS);
    signal.addEventListener('abort', giveUp);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', giveUp));
  });
}
