/** Settles as `work` does, or rejects with the signal's reason. The work itself goes on. */
export function until<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(signal.reason);
    if (signal.aborted) stop();
    signal.addEventListener('abort', stop);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', stop));
  });
}

/** Waits for `work` to settle, but no longer than `ms` or the signal allows. */
export async function waitAtMost(ms: number, work: Promise<unknown>, signal: AbortSignal): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise((resolve) => {
    timer = setTimeout(resolve, ms);
  });
  await until(Promise.race([work, late]), signal).catch(() => {});
  clearTimeout(timer);
}
