import {
  type AgentScope,
  type AssistantMessage,
  NO_TOKENS,
  type ReplyPart,
  type Secrets,
  type ToolCall,
} from '@tongs/foundation';
import { maskDeep } from '../../pipeline/mask.ts';
import type { CallOutcome } from '../../pipeline/pipeline.ts';

type Channel = 'text' | 'reasoning';

/** Shows and logs what an external agent says and calls, masked. */
export class Journal {
  readonly #scope: AgentScope;
  readonly #secrets: Secrets;
  #said: ReplyPart[] = [];
  #speaking: { part: { type: Channel; text: string }; masker: ReturnType<Secrets['stream']> } | undefined;

  constructor(scope: AgentScope, secrets: Secrets) {
    this.#scope = scope;
    this.#secrets = secrets;
  }

  say(channel: Channel, text: string): void {
    if (this.#speaking?.part.type !== channel) this.#finishPart();
    this.#speaking ??= { part: { type: channel, text: '' }, masker: this.#secrets.stream() };
    this.#show(this.#speaking.masker.push(text));
  }

  /** What was said since the last message. It is the caller's to log. */
  take(stopReason: AssistantMessage['stopReason'], ...calls: ToolCall[]): AssistantMessage {
    this.#finishPart();
    const content = [...this.#said, ...maskDeep(calls, this.#secrets)];
    this.#said = [];
    return { role: 'assistant', content, model: this.#scope.model.name, stopReason, usage: NO_TOKENS };
  }

  endMessage(): void {
    const message = this.take('end');
    if (!message.content.length) return;
    this.#scope.conversation.append({ kind: 'message', message });
    this.#scope.emit({ type: 'reply', message });
  }

  /** Returns the function that ends it. A call is logged with its result, so that calls which overlap stay paired. */
  openCall(call: ToolCall): (outcome: CallOutcome) => void {
    const scope = this.#scope;
    const reply = this.take('tool_calls', call);
    scope.emit({ type: 'reply', message: reply });
    return ({ message, display }) => {
      scope.conversation.append({ kind: 'message', message: reply });
      scope.conversation.append({ kind: 'message', message, display });
      scope.emit({ type: 'tool_end', message, display });
    };
  }

  #show(text: string): void {
    if (!text || !this.#speaking) return;
    this.#speaking.part.text += text;
    this.#scope.emit({ type: 'delta', channel: this.#speaking.part.type, text });
  }

  #finishPart(): void {
    if (!this.#speaking) return;
    this.#show(this.#speaking.masker.flush());
    if (this.#speaking.part.text) this.#said.push(this.#speaking.part);
    this.#speaking = undefined;
  }
}
