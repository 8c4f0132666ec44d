import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { endGroup, spawnOwned } from '@tongs/foundation/processes';

const KEPT_CHARACTERS = 2000;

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
  return { child, complaint: () => complaint.trim(), end: () => endGroup(child) };
}
