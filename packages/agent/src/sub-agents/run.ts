import { messageOf, type RunResult } from '@tongs/foundation';
import type { ThreadRunner } from '../thread/runner.ts';
import type { Thread } from '../thread/thread.ts';

/** Gives a sub-agent one message, with a live line on the screen for as long as it works. It never throws. */
export async function runSubAgent(
  runner: Pick<ThreadRunner, 'run'>,
  thread: Thread,
  { prompt, label, callId }: { prompt: string; label: string; callId?: string },
  signal: AbortSignal,
): Promise<RunResult> {
  thread.emit({ type: 'run_start', label, parentCallId: callId });
  const result = await runner
    .run(thread, { text: prompt }, signal)
    .catch(
      (error): RunResult => ({ outcome: signal.aborted ? 'stopped' : 'failed', text: messageOf(error), turns: 0 }),
    );
  thread.emit({ type: 'run_end', result });
  return result;
}
