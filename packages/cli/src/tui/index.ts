import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { format } from 'node:util';
import type { Agent, AgentOptions } from '@tongs/agent';
import type { AgentCommand } from '@tongs/foundation';
import { dollars } from '@tongs/foundation/text';
import { print } from '../terminal/print.ts';
import { Controller } from './controller.ts';
import { reclaimMemorySoon } from './reclaim.ts';
import type { State } from './state/state.ts';

const SIGNAL_EXITS = { SIGHUP: 129, SIGINT: 130, SIGQUIT: 131, SIGTERM: 143 };
/** Loading the agent holds everything up, so the terminal first gets this long to say what its colours are. */
const FIRST_ANSWERS_MS = 2;

export interface Exits {
  quit(): void;
  crash(error: unknown): void;
}

interface Setting {
  resumable?: boolean;
  /** The agent of a job, in place of one in this process. */
  remote?: (exits: Exits) => Omit<Agent, 'run'>;
}

export async function runTui(prompt: string, options: AgentOptions, setting: Setting = {}): Promise<void> {
  const { resumable = true, remote } = setting;
  let agent: Omit<Agent, 'run'> | undefined;
  let isDetaching = false;
  let knowsOfTasks = false;
  let early: AgentCommand[] | undefined = [];
  let quit = (): void => {};
  let crash = (_error: unknown): void => {};
  const ended = new Promise<void>((resolve, reject) => {
    [quit, crash] = [resolve, reject];
  });

  const controller = new Controller({
    env: options.env ?? process.env,
    quit,
    crash,
    detach: () => (remote ? quit() : detach().catch(crash)),
    // Answers cannot wait for the start that they hold up, and the history must come before anything new.
    send: (command) =>
      early && command.type !== 'answer' && command.type !== 'get_history' ? early.push(command) : agent?.send(command),
  });
  const detach = async (): Promise<void> => {
    const hint = (text: string): void => controller.dispatch({ type: 'hint', text });
    if (!agent || !resumable || !controller.state.conversation?.used) return hint('There is nothing to detach yet');
    if (controller.state.status.tasks && !knowsOfTasks) {
      knowsOfTasks = true;
      return hint('Background tasks cannot move. Another /detach ends them, for the job to start again.');
    }
    const isUrgent = isDetaching;
    isDetaching = true;
    if (!isUrgent) await (await import('../jobs/detach.ts')).betweenCalls(agent, () => controller.state, hint);
    quit();
  };
  process.on('uncaughtException', crash);
  // What Node, a library or a plugin logs would otherwise land inside the live area.
  const { log, info, warn, error } = console;
  const divert = (...parts: unknown[]): void => controller.warn(format(...parts));
  Object.assign(console, { log: divert, info: divert, warn: divert, error: divert });
  for (const [signal, code] of Object.entries(SIGNAL_EXITS)) {
    process.on(signal, () => {
      // While an editor has the terminal, its Ctrl+C reaches this process too.
      if (controller.lent && (signal === 'SIGINT' || signal === 'SIGQUIT')) return;
      process.exitCode = code;
      quit();
    });
  }
  if (prompt.trim()) controller.dispatch({ type: 'submit', text: prompt });

  const connect = async (): Promise<void> => {
    await nextTurn();
    await sleep(FIRST_ANSWERS_MS);
    agent = remote?.({ quit, crash }) ?? (await import('@tongs/agent')).createAgent({ ...options, attended: true });
    agent.subscribe((event) => {
      // Thrown back at the agent, a fault in drawing would pass for a failed request or tool.
      try {
        controller.dispatch({ type: 'event', event });
      } catch (fault) {
        crash(fault);
      }
    });
    controller.loadHistory();
    await agent.ready;
    for (const command of [{ type: 'get_status' } as const, { type: 'get_slash_commands' } as const, ...(early ?? [])])
      agent.send(command);
    early = undefined;
    reclaimMemorySoon();
  };
  connect().catch(crash);

  try {
    await ended;
  } finally {
    Object.assign(console, { log, info, warn, error });
    try {
      controller.close();
    } finally {
      const { state } = controller;
      await agent?.close();
      if (isDetaching) await (await import('../jobs/detach.ts')).handOver(state, options);
      else if (resumable && controller.state.conversation?.used) print(farewell(controller.state));
    }
  }
}

function farewell({ status, conversation }: State): string {
  const cost = typeof status.costUsd === 'number' ? `Cost ${dollars(status.costUsd)}. ` : '';
  return `\n${cost}Resume with: tongs -r ${conversation?.id}`;
}
