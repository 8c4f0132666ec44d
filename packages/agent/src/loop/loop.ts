import {
  type AssistantMessage,
  type Block,
  type HookPoints,
  type RunResult,
  type Stop,
  type ToolCall,
  textOf,
  toolCallsOf,
  type UserInput,
} from '@tongs/foundation';
import type { ToolBatch } from '../pipeline/batch.ts';
import type { Hooked } from './hooks.ts';
import type { Steering } from './steering.ts';

/** All that the loop can do. It has no I/O of its own. */
export interface LoopPorts {
  steering: Steering;
  hooks<Point extends keyof HookPoints>(point: Point, value: HookPoints[Point]): Promise<Hooked<HookPoints[Point]>>;
  /** Logs a message from the user, unless a hook drops it. */
  admit(input: UserInput): Promise<unknown>;
  note(text: string): void;
  /** Makes sure that the log holds a prefix for the current model and agent. */
  prepare(): Promise<void>;
  /** Sends the log as it stands. */
  request(onCall: (call: ToolCall) => void): Promise<AssistantMessage>;
  log(reply: AssistantMessage): void;
  openBatch(): ToolBatch;
}

/** The one loop: take steering, check the context, stream a reply, run its tools, repeat while there are calls. */
export async function runLoop(ports: LoopPorts, signal: AbortSignal): Promise<RunResult> {
  const { steering, hooks } = ports;
  let turns = 0;
  let continuations = 0;
  const halted = (halt: Block | Stop): RunResult => ({
    outcome: (halt.action === 'stop' && halt.outcome) || 'paused',
    text: halt.reason,
    turns,
  });

  while (true) {
    await steering.hold(signal);
    if (signal.aborted) break;
    for (const input of steering.take()) await ports.admit(input);

    await ports.prepare();
    const before = await hooks('beforeTurn', { turn: turns + 1 });
    if (signal.aborted) break;
    if (before.halt) return halted(before.halt);

    const batch = ports.openBatch();
    const streamed = await requestOrRecover(ports, batch);
    if (!streamed) continue;
    turns += 1;
    const { value: reply, halt } = await hooks('afterTurn', streamed);
    ports.log(reply);

    // Even after a stop, each call gets a result, so that the history stays valid.
    const calls = toolCallsOf(reply);
    const stop = await batch.run(calls, halt?.reason);
    if (signal.aborted) break;
    if (halt?.action === 'stop') return halted(halt);
    if (stop && !stop.isAnswer) return halted(stop);
    if (halt && !calls.length) ports.note(halt.reason);
    if ((calls.length && !stop) || halt || reply.stopReason === 'pause' || steering.pending.length) continue;

    const after = await hooks('afterAgent', { reply, continuations });
    if (signal.aborted) break;
    if (after.halt?.action === 'stop') return halted(after.halt);
    if (!after.halt) return { outcome: 'done', text: stop?.reason ?? textOf(after.value.reply), turns };
    continuations += 1;
    ports.note(after.halt.reason);
  }
  return { outcome: 'stopped', text: 'Stopped.', turns };
}

/** Returns nothing when a hook has mended the cause of a failure, such as an overflow. */
async function requestOrRecover(ports: LoopPorts, batch: ToolBatch): Promise<AssistantMessage | undefined> {
  try {
    return await ports.request((call) => batch.offer(call));
  } catch (error) {
    await batch.discard();
    if (!(error instanceof Error)) throw error;
    const { value } = await ports.hooks('onError', { error, retry: false });
    if (!value.retry) throw value.error;
    return undefined;
  }
}
