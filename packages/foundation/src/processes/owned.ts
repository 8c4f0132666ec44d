import {
  type ChildProcess,
  type ChildProcessWithoutNullStreams,
  type SpawnOptions,
  type SpawnOptionsWithoutStdio,
  spawn,
} from 'node:child_process';
import { ProcessFamily } from './family.ts';

const families = new WeakMap<ChildProcess, ProcessFamily>();

/** Starts a child without a terminal. It and all that it starts end with tongs, however tongs ends. */
export function spawnOwned(
  program: string,
  args: string[],
  options: SpawnOptionsWithoutStdio,
): ChildProcessWithoutNullStreams;
export function spawnOwned(
  program: string,
  args: string[],
  options: SpawnOptions,
  family?: ProcessFamily,
): ChildProcess;
export function spawnOwned(
  program: string,
  args: string[],
  options: SpawnOptions,
  family = new ProcessFamily(),
): ChildProcess {
  const env = { ...(options.env ?? process.env), ...family.mark };
  const child = spawn(program, args, { ...options, env, detached: true });
  if (child.pid === undefined) return child;
  family.setLeader(child.pid);
  families.set(child, family);
  return child.once('exit', () => family.leaderExited());
}

/** Ends a child of `spawnOwned` and all that it started: by SIGTERM, and after a moment by SIGKILL. */
export async function endGroup(child: ChildProcess): Promise<void> {
  await families.get(child)?.end();
}
