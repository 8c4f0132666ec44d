import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { WatchedChild } from '@tongs/foundation/processes';

/** A process that holds something for as long as tongs lives, such as a namespace or a container. */
export interface Keeper {
  /** The first thing that it printed. */
  greeting: string;
  readonly alive: boolean;
  close(): Promise<void>;
  /** Lets it end in its own time. */
  dismiss(): void;
}

/**
 * The program must print once it is ready, and end when its input does. It is no `spawnOwned` child:
 * its input closes however tongs ends, and it must then be left to clean up.
 */
export async function startKeeper(
  [program = '', ...args]: string[],
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<Keeper> {
  const child = spawn(program, args, { cwd: '/', env, detached: true });
  const watched = new WatchedChild(child);
  const failed = watched.ended.then(() => Promise.reject(new Error(watched.complaint || `${program} ended at once`)));
  try {
    const [greeting] = await Promise.race([once(child.stdout, 'data', { signal }), failed]);
    return {
      greeting: String(greeting).trim(),
      get alive() {
        return child.exitCode === null && child.signalCode === null;
      },
      dismiss() {
        for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
        child.unref();
      },
      async close() {
        child.stdin.end();
        await watched.ended;
      },
    };
  } catch (error) {
    child.stdin.end();
    child.kill();
    throw error;
  }
}
