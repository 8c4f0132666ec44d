import { messageOf, type RunResult, textPart } from '@tongs/foundation';
import type { ThreadRunner } from './runner.ts';
import type { Thread } from './thread.ts';

export interface SubAgentMessage {
  prompt: string;
  /** Shown on its live line. */
  label: string;
  callId?: string;
  /** Text that is no instruction, such as a command's output. It stays outside the wrapper. */
  context?: string[];
}

/** Gives a sub-agent one message, with a live line on the screen for as long as it works. It never throws. */
export async function runSubAgent(
  runner: Pick<ThreadRunner, 'run'>,
  thread: Thread,
  { prompt, label, callId, context = [] }: SubAgentMessage,
  signal: AbortSignal,
): Promise<RunResult> {
  thread.emit({ type: 'run_start', label, parentCallId: callId });
  const result = await runner
    .run(thread, { text: prompt, attachments: context.map(textPart) }, signal)
    .catch(
      (error): RunResult => ({ outcome: signal.aborted ? 'stopped' : 'failed', text: messageOf(error), turns: 0 }),
    );
  thread.emit({ type: 'run_end', result });
  return result;
}
