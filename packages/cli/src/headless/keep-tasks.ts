import { fork } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';

const IS_KEEPER = 'TONGS_KEEPS_TASKS';
const SIGNALS = ['SIGHUP', 'SIGINT', 'SIGTERM'] as const;

/**
 * Tasks need tongs for their output, their terminal and the sandbox's ports. So the run takes place in a second
 * process, which stays for them, and the one that the caller waits for only passes on signals and the exit code.
 */
export async function keepingTasks(run: (onOnlyTasksLeft: () => void) => Promise<void>): Promise<void> {
  if (!process.env[IS_KEEPER]) {
    process.exitCode = await startKeeper();
    return;
  }
  delete process.env[IS_KEEPER];
  const stop = (): void => void process.kill(process.pid, 'SIGTERM');
  process.once('disconnect', stop);
  await run(() => {
    process.off('disconnect', stop);
    for (const signal of SIGNALS) process.removeAllListeners(signal);
    // Whoever reads the output waits for its end.
    for (const descriptor of [0, 1, 2]) {
      closeSync(descriptor);
      openSync(devNull, 'r+');
    }
    process.send?.(Number(process.exitCode ?? 0), undefined, undefined, () => {});
  });
}

function startKeeper(): Promise<number> {
  const [, program = '', ...args] = process.argv;
  const child = fork(program, args, { detached: true, env: { ...process.env, [IS_KEEPER]: '1' } });
  for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
  return new Promise((resolve, reject) => {
    child.on('error', reject);
    child.on('message', (code) => resolve(Number(code)));
    child.on('exit', (code) => resolve(code ?? 1));
  });
}
