import {
  type AgentCommand,
  type EventBody,
  MAIN_AGENT,
  messageOf,
  type RunResult,
  type Status,
  type UserInput,
} from '@tongs/foundation';
import { EventBus, type Listener } from '@tongs/foundation/events';
import type { AgentOptions } from './options.ts';
import { dispatch, promptWork } from './session/dispatch.ts';
import { RequestQueue, type Work } from './session/queue.ts';
import { startHost } from './start/start.ts';
import { Questions } from './thread/questions.ts';

export interface Agent {
  /** Rejects with the reason if the agent cannot start. A question, such as trust, may come first. */
  ready: Promise<void>;
  /** Returns the function that unsubscribes. */
  subscribe(listener: Listener): () => void;
  /** Commands are carried out in order, from the moment that the agent is ready. */
  send(command: AgentCommand): void;
  /** Sends a message or a slash command after whatever is under way, and waits for its end. */
  run(input: string | UserInput): Promise<RunResult>;
  /** Stops the work and ends all that the agent started. */
  close(): Promise<void>;
}

export function createAgent(options: AgentOptions = {}): Agent {
  const events = new EventBus();
  const emit = (event: EventBody): void => events.emit({ ...event, agent: MAIN_AGENT });
  const questions = new Questions(events, options.attended ?? false);
  const lifetime = new AbortController();
  const workFor =
    (input: UserInput): Work =>
    async (signal) =>
      promptWork(input, await starting)(signal);
  const goOn: Work = async (signal) => {
    const host = await starting;
    return host.asRequest(() => host.runner.run(host.main, undefined, signal));
  };
  const queue = new RequestQueue(emit, workFor);

  const status: Status = { model: '', mode: 'default', busy: false, paused: false, queued: [] };
  events.subscribe((event) => {
    if (event.type === 'status' && event.agent === MAIN_AGENT) Object.assign(status, event.status);
    if (event.type === 'wake' && !queue.busy && !closed) void queue.add('', goOn);
  });

  // Starting a tick later lets the caller subscribe first.
  const starting = Promise.resolve().then(() =>
    startHost({ options: { ...options }, events, questions, steering: queue.steering, lifetime: lifetime.signal }),
  );
  const ready = starting.then(() => {});
  let inOrder = ready.catch(() => {});
  let closed: Promise<void> | undefined;

  return {
    ready,
    subscribe: (listener) => events.subscribe(listener),
    send(command) {
      if (command.type === 'answer') return questions.answer(command.id, command.answer);
      inOrder = inOrder
        .then(async () => {
          const host = await starting.catch(() => undefined);
          if (host && !closed) await dispatch(command, { host, queue, status, lifetime: lifetime.signal });
        })
        .then(() => undefined, messageOf)
        .then((error) => {
          if (command.ack) emit({ type: 'ack', id: command.ack, error });
          else if (error !== undefined) emit({ type: 'notice', level: 'error', text: error });
        });
    },
    async run(input) {
      await Promise.all([ready, inOrder]);
      if (closed) throw new Error('The agent is closed.');
      const request = typeof input === 'string' ? { text: input } : input;
      if (typeof request?.text !== 'string') throw new TypeError('run() takes a message: a string, or { text }.');
      return queue.add(request.text, workFor(request));
    },
    close() {
      closed ??= (async () => {
        lifetime.abort();
        await queue.stop();
        await (await starting.catch(() => undefined))?.close();
      })();
      return closed;
    },
  };
}
