import type { SessionUpdate } from '@agentclientprotocol/sdk';
import type { AgentEvent } from '@tongs/foundation';
import { textContent } from './updates.ts';

const SHOWN_CHARACTERS = 4000;
const EVERY_MS = 150;

/** Shows what running calls print. An update replaces a call's content, so each carries the whole tail. */
export class LiveOutput {
  readonly #calls = new Map<string, { tail: string; timer?: NodeJS.Timeout }>();
  readonly #send: (update: SessionUpdate) => void;

  constructor(send: (update: SessionUpdate) => void) {
    this.#send = send;
  }

  take(event: AgentEvent): void {
    if (event.type === 'tool_start') this.#calls.set(event.call.id, { tail: '' });
    if (event.type === 'tool_output') this.#extend(event.callId, event.text);
    if (event.type !== 'tool_end') return;
    clearTimeout(this.#calls.get(event.message.callId)?.timer);
    this.#calls.delete(event.message.callId);
  }

  #extend(toolCallId: string, text: string): void {
    const call = this.#calls.get(toolCallId);
    if (!call) return;
    call.tail = (call.tail + text).slice(-SHOWN_CHARACTERS);
    call.timer ??= setTimeout(() => {
      call.timer = undefined;
      const content = [textContent(call.tail.toWellFormed())];
      this.#send({ sessionUpdate: 'tool_call_update', toolCallId, status: 'in_progress', content });
    }, EVERY_MS);
  }
}
