import type { AssistantMessage, ReplyPart, Secrets } from '@tongs/foundation';
import { maskCall } from '../pipeline/mask.ts';

type Channel = 'text' | 'reasoning';

/** Reasoning that goes back to the provider may be signed, so it is never altered. */
export function maskProse(reply: AssistantMessage, secrets: Secrets): AssistantMessage {
  const masked = (part: ReplyPart): ReplyPart =>
    part.type === 'text' || (part.type === 'reasoning' && !part.replay)
      ? { ...part, text: secrets.maskKnown(part.text) }
      : part;
  return { ...reply, content: reply.content.map(masked) };
}

export const maskCalls = (reply: AssistantMessage, secrets: Secrets): AssistantMessage => ({
  ...reply,
  content: reply.content.map((part) => (part.type === 'tool_call' ? maskCall(part, secrets) : part)),
});

/** Shows a reply as it arrives. `flush` releases what was held back as the possible start of a secret. */
export function maskedDeltas(secrets: Secrets, show: (channel: Channel, text: string) => void) {
  const stream = secrets.stream('known');
  let current: Channel = 'text';
  const release = (text: string): void => {
    if (text) show(current, text);
  };
  return {
    push(channel: Channel, text: string): void {
      if (channel !== current) release(stream.flush());
      current = channel;
      release(stream.push(text));
    },
    flush: (): void => release(stream.flush()),
  };
}
