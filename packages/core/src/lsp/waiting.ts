import { orAbort } from '@tongs/foundation/waiting';

/** Waits for `work` to settle, but no longer than `ms` or the signal allows. */
export async function waitAtMost(ms: number, work: Promise<unknown>, signal: AbortSignal): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise((resolve) => {
    timer = setTimeout(resolve, ms);
  });
  await orAbort(Promise.race([work, late]), signal).catch(() => {});
  clearTimeout(timer);
}
