import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { endGroup, spawnOwned } from '@tongs/foundation/processes';
import { waitAtMost } from '@tongs/foundation/waiting';

const KEPT_CHARACTERS = 2000;
const DRAIN_MS = 1000;

export interface AgentProcess {
  child: ChildProcessWithoutNullStreams;
  /** Why it could not start, or the end of what it wrote to standard error. */
  complaint(): string;
  end(): Promise<void>;
}

export function startAgentProcess(
  command: string,
  args: string[],
  options: { cwd: string; env: NodeJS.ProcessEnv },
): AgentProcess {
  const child = spawnOwned(command, args, { ...options, stdio: 'pipe' });
  let complaint = '';
  const keep = (text: string): void => {
    complaint = (complaint + text).slice(-KEPT_CHARACTERS);
  };
  child.on('error', ({ message }) => keep(message));
  child.stderr.setEncoding('utf8').on('data', keep);
  const drained = new Promise((resolve) => child.stderr.once('close', resolve));
  return {
    child,
    complaint: () => complaint.trim(),
    async end() {
      await endGroup(child);
      // The last words of a process that crashed may still be in the pipe.
      await waitAtMost(DRAIN_MS, drained);
    },
  };
}
