import type { Socket } from 'node:net';
import { type AgentCommand, type AgentEvent, MAIN_AGENT } from '@tongs/foundation';
import { type FromJob, lineOf } from './wire.ts';

/** A client that has stopped reading is let go at this backlog. The job never waits for it. */
const MAX_BACKLOG_BYTES = 32 * 2 ** 20;

type Receiver = Socket | ((event: AgentEvent) => void);

/** Those who are connected to a job, and which of them an event is for. */
export class Clients {
  readonly all = new Set<Socket>();
  /** With a person at them. */
  readonly watching = new Set<Socket>();
  /** For each `get_X`, who waits for an `X`. */
  readonly #askers = new Map<string, Receiver[]>();
  #lastSender: Socket | undefined;

  remove(socket: Socket): void {
    this.all.delete(socket);
    this.watching.delete(socket);
  }

  note({ type }: AgentCommand, from: Receiver): void {
    if (typeof from !== 'function') this.#lastSender = from;
    if (!['get_history', 'get_masked'].includes(type)) return;
    const answer = type.slice('get_'.length);
    this.#askers.set(answer, [...(this.#askers.get(answer) ?? []), from]);
  }

  /** Returns the event if it is for all. Text that has no input box to go back into becomes a warning, as `masked`. */
  route(event: AgentEvent, masked: string[]): AgentEvent | undefined {
    const typist = this.#lastSender && this.watching.has(this.#lastSender) ? this.#lastSender : undefined;
    const only = event.type === 'draft' ? typist : this.#askers.get(event.type)?.shift();
    if (only) return void (typeof only === 'function' ? only(event) : this.tell(event, [only]));
    if (event.type !== 'draft') return event;
    return {
      type: 'notice',
      level: 'warning',
      text: `Not sent: ${masked.join('\n') || 'a command'}`,
      agent: MAIN_AGENT,
    };
  }

  tell(message: FromJob, sockets: Iterable<Socket> = this.all): void {
    let line: string | undefined;
    for (const socket of sockets) {
      line ??= lineOf(message);
      if (socket.writableLength > MAX_BACKLOG_BYTES) socket.destroy();
      else socket.write(line);
    }
  }
}
