import type { CommandSpec, RunningCommand } from '@tongs/foundation';
import { forgetLastStat } from '@tongs/foundation/files';
import { inheritedDescriptors } from './descriptors.ts';
import { stockPipes } from './output-pipe.ts';
import { startPiped } from './piped.ts';

/** A command as the process that carries it out. Executors differ only in how they build this. */
export interface Launch {
  argv: string[];
  env: NodeJS.ProcessEnv;
  /** The descriptor on which it writes `\0cwd PATH` and, if it outlives its shell, `\0exit CODE` as lines. */
  reportsOn?: 2 | 3;
  /** How many of its processes are not the command's, and end by themselves after the last that is. */
  helpers?: number;
  /** On Linux, it must inherit no open file but its own input and output. */
  sealed?: boolean;
}

/** Does ahead of need what makes the first sealed launch 12 ms slower than the others. */
export async function prepareLaunch(): Promise<void> {
  if (process.platform !== 'linux') return;
  inheritedDescriptors();
  await stockPipes();
}

export async function launch(process: Launch, spec: CommandSpec, signal: AbortSignal): Promise<RunningCommand> {
  if (!spec.terminal) return startPiped(process, spec, signal);
  forgetLastStat();
  const { startInTerminal } = await import('./terminal.ts');
  signal.throwIfAborted();
  return startInTerminal(process, spec);
}
