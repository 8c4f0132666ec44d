import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { RunningCommand } from '@tongs/foundation';
import type { ProcessFamily } from '@tongs/foundation/processes';
import { waitAtMost } from '@tongs/foundation/waiting';

const DRAIN_MS = 100;
const SECOND_LOOKS = 5;
const LOOK_MS = 10;
const LINGER_POLL_MS = 250;

type Lifetime = Pick<RunningCommand, 'exited' | 'ended' | 'lingers' | 'stop'>;

/** Follows a command from its shell's exit to the end of its last child. `closed` is the end of its output. */
export function followLifetime(
  family: ProcessFamily,
  exit: Promise<number | null>,
  closed: Promise<unknown>,
  helpers = 0,
): Lifetime {
  const anyLeft = (): boolean => family.size() > helpers;
  let lingers = false;
  const stopped = new AbortController();

  // A background child can hold the output open for ever, so the wait for its end is short.
  const drain = async (): Promise<void> => {
    await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false }).then(() => nextTurn())]);
  };
  const exited = exit.then(async (code) => {
    await drain();
    lingers = anyLeft();
    // A child that is on its way out, such as the far end of a `>(...)`, is no background job.
    for (let look = 0; lingers && look < SECOND_LOOKS; look++) lingers = await sleep(LOOK_MS).then(anyLeft);
    return code;
  });
  const ended = exited.then(async () => {
    if (!lingers) return;
    while (!stopped.signal.aborted && anyLeft()) {
      await sleep(LINGER_POLL_MS, undefined, { signal: stopped.signal }).catch(() => {});
    }
    await drain();
  });

  return {
    exited,
    ended,
    lingers: () => lingers,
    async stop() {
      await family.end();
      stopped.abort();
      // A process that not even SIGKILL ends, such as one under sudo, must not hold up tongs.
      await waitAtMost(10 * DRAIN_MS, ended);
    },
  };
}
