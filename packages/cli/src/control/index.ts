// `--input-format stream-json`: Claude Code's two-way protocol, which its Agent SDK speaks.
import { createInterface } from 'node:readline';
import type { AgentOptions } from '@tongs/agent';
import { messageOf, problemsOf, UsageError, UserError } from '@tongs/foundation';
import type { Flags } from '../arguments/flags.ts';
import { printJson, withoutSeparators } from '../terminal/print.ts';
import { Client } from './client.ts';
import { Session } from './session.ts';
import { type Initialize, initializeSchema, lineSchema, NOT_HONOURED } from './wire.ts';

/** Ends when the input has, and all that it asked for is done. */
export async function serveStream(prompt: string, options: AgentOptions, flags: Flags): Promise<void> {
  const client = new Client();
  const input = process.stdin.setEncoding('utf8').map(withoutSeparators);
  const lines = createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY });
  const replies = new Set<Promise<void>>();
  let session: Session | undefined;
  let refusal: unknown;

  const open = (given?: Initialize): Session => {
    if (session) return session;
    session = new Session(options, flags, given, client);
    session.ready.catch(() => lines.close());
    if (prompt) session.say({ type: 'user', message: { content: [{ type: 'text', text: prompt }] } });
    return session;
  };
  const initialize = async (request: Record<string, unknown>): Promise<object> => {
    if (session) throw new UserError('initialize must be the first line, and comes once.');
    const { data, error } = initializeSchema.safeParse(request);
    const unknown = NOT_HONOURED.find((field) => request[field] != null);
    if (data && !unknown) return open(data).ready;
    // What follows would run without the hooks or limits that were asked for.
    refusal = new UsageError(
      error ? `initialize: ${problemsOf(error).join('; ')}` : `tongs does not support the option "${unknown}".`,
    );
    throw refusal;
  };
  const reply = (id: string, work: Promise<object>): void => {
    const sent = work
      .then(
        (response) => ({ subtype: 'success', response }),
        (error) => ({ subtype: 'error', error: messageOf(error) }),
      )
      .then((fields) => printJson({ type: 'control_response', response: { request_id: id, ...fields } }))
      .finally(() => replies.delete(sent));
    replies.add(sent);
  };
  for (const signal of ['SIGHUP', 'SIGINT', 'SIGTERM']) process.once(signal, () => lines.close());

  try {
    let number = 0;
    for await (const text of lines) {
      number += 1;
      if (!text.trim()) continue;
      const line = parseLine(text.trim(), number);
      if (line.type === 'user') open().say(line);
      else if (line.type === 'control_response') client.take(line.response);
      else if (line.type === 'control_request') {
        const { request_id: id, request } = line;
        reply(id, request.subtype === 'initialize' ? initialize(request) : open().control(request));
        if (refusal || request.subtype === 'end_session') break;
      }
    }
    client.leave();
    await Promise.all(replies);
    if (refusal) throw refusal;
    await (prompt ? open() : session)?.finish();
  } catch (error) {
    // After a signal, the messages that still wait find the agent closed.
    if (Number(process.exitCode ?? 0) < 128) throw error;
  } finally {
    client.leave();
    await session?.close();
  }
}

function parseLine(text: string, number: number) {
  try {
    const { data, error } = lineSchema.safeParse(JSON.parse(text));
    if (data) return data;
    throw new Error(problemsOf(error).join('; '));
  } catch (error) {
    throw new UsageError(`Line ${number} of the input cannot be used: ${messageOf(error)}`);
  }
}
