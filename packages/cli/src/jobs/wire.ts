// A job's socket carries the agent's commands and events as lines of JSON, and these few messages beside them.
import { rmSync } from 'node:fs';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import type { AgentCommand, AgentEvent } from '@tongs/foundation';
import type { JobHome } from './home.ts';

declare const TONGS_VERSION: string;
export const VERSION = TONGS_VERSION;

/** The first line. Every version of tongs has to understand its `version`, and the message `end`. */
export interface Hello {
  type: 'hello';
  version: string;
  /** The log up to this entry, and then `events`, show the conversation as it stands. */
  head: number | undefined;
  events: AgentEvent[];
}

export type FromJob = Hello | AgentEvent | { type: 'ready' } | { type: 'bye'; text: string };

/** `watch` says that a person sits at this end. */
export type ToJob = AgentCommand | { type: 'watch' } | { type: 'end' };

export const lineOf = (message: FromJob | ToJob): string => `${JSON.stringify(message)}\n`;

/** A line that is no message ends the connection. */
export function onMessages<Message>(socket: Socket, take: (message: Message) => void): void {
  let partial = '';
  socket.setEncoding('utf8').on('data', (chunk: string) => {
    const lines = chunk.split('\n');
    lines[0] = partial + lines[0];
    partial = lines.pop() as string;
    for (const line of lines) {
      const message = parse(line);
      if (!message) return void socket.destroy();
      take(message as Message);
    }
  });
  // `close` follows.
  socket.on('error', () => {});
}

function parse(line: string): unknown {
  try {
    const message = JSON.parse(line);
    return typeof message.type === 'string' && message;
  } catch {
    return undefined;
  }
}

/** A socket's address holds some 100 bytes, which a home folder's path may exceed. So it is opened from its folder. */
export function atSocket<Value>({ socketFolder }: JobHome, id: string, open: (path: string) => Value): Value {
  const here = process.cwd();
  process.chdir(socketFolder);
  try {
    return open(`./${id}.sock`);
  } finally {
    process.chdir(here);
  }
}

export const removeSocket = ({ socketFolder }: JobHome, id: string): void =>
  rmSync(join(socketFolder, `${id}.sock`), { force: true });
