// `/detach` in an ordinary conversation. A process cannot leave its terminal, so another one goes on from the log.
import type { Agent, AgentOptions } from '@tongs/agent';
import { print, printError } from '../terminal/print.ts';
import type { State } from '../tui/state/state.ts';
import { openJobHome } from './home.ts';
import { startJob } from './start.ts';

/** A sub-agent is held between its own calls, so the call that started it does not end. */
const isInCall = ({ tools, subAgents }: State): boolean =>
  tools.some(({ callId }) => !subAgents.some(({ parentCallId }) => parentCallId === callId));

/** Holds the work, and resolves when no call would be cut short. */
export function betweenCalls(agent: Omit<Agent, 'run'>, state: () => State, tell: (text: string) => void) {
  return new Promise<void>((resolve) => {
    if (!isInCall(state())) return resolve();
    tell('Detaching when the running call ends. Another /detach interrupts it.');
    agent.send({ type: 'pause' });
    agent.subscribe(() => isInCall(state()) || resolve());
  });
}

/** Call it once the agent has closed, with the state from before that. */
export async function handOver({ conversation, status }: State, options: AgentOptions): Promise<void> {
  const { id } = await startJob(openJobHome(), {
    options: {
      ...options,
      resume: conversation?.id,
      forkSession: false,
      permissionMode: status.mode,
      model: undefined,
      until: undefined,
    },
    worktree: false,
    // The model is told which tasks have ended, and may have been waiting for one.
    handover: { busy: status.busy || !!status.tasks, queued: [status.rerun || [], status.queued].flat() },
    tell: printError,
  });
  print(`\nThis is now job ${id}. Come back with: tongs attach ${id}`);
}
