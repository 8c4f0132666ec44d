import { existsSync } from 'node:fs';
import type { CommandSpec, RunningCommand } from '@tongs/foundation';
import { type Launch, launch } from '../executors/index.ts';

const MAX_RESTARTS = 8;
const COMPLAINT = /^bwrap: [^\n]{0,4096}\n?$/;

/**
 * Bubblewrap gives up, before the command runs, if a path that it should mount has gone since it was listed, as the
 * sockets of other programs do all the time. The command is then confined anew.
 */
export async function launchRestarting(
  confine: (again: boolean) => Promise<Launch>,
  spec: CommandSpec,
  signal: AbortSignal,
  restarts = MAX_RESTARTS,
): Promise<RunningCommand> {
  const confined = await confine(restarts < MAX_RESTARTS);
  /** The output so far, for as long as it may be nothing but bubblewrap's complaint. */
  let held: Buffer | undefined = Buffer.alloc(0);
  const release = (): void => {
    if (held?.length) spec.onOutput(held);
    held = undefined;
  };
  const onOutput = (chunk: Buffer): void => {
    if (held) held = Buffer.concat([held, chunk]);
    else spec.onOutput(chunk);
    if (held && !COMPLAINT.test(held.toString())) release();
  };
  const isGone = (path: string): boolean => path.startsWith('/') && !!held?.includes(path) && !existsSync(path);

  let current = await launch(confined, { ...spec, onOutput }, signal);
  let stopped = false;
  const last = current.exited.then(async (code) => {
    if (code === 1 && restarts > 0 && !stopped && confined.argv.some(isGone)) {
      const again = await launchRestarting(confine, spec, signal, restarts - 1).catch(() => undefined);
      if (again) [current, held] = [again, undefined];
      if (stopped) await again?.stop();
    }
    release();
    return current;
  });
  return {
    exited: last.then(({ exited }) => exited),
    ended: last.then(({ ended }) => ended),
    lingers: () => current.lingers(),
    write: (text) => current.write(text),
    screen: current.screen && (async () => (await current.screen?.()) ?? ''),
    stop() {
      stopped = true;
      return current.stop();
    },
  };
}
