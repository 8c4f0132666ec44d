import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';

/** Starts a child in a process group of its own, so that `endGroup` reaches all that it starts. */
export function spawnOwned(program: string, args: string[], options: SpawnOptions): ChildProcess {
  return spawn(program, args, { ...options, detached: true });
}

export async function endGroup(child: ChildProcess): Promise<void> {
  if (child.pid === undefined) return;
  try {
    process.kill(-child.pid, 'SIGKILL');
  } catch {
    // The group has already ended.
  }
}
