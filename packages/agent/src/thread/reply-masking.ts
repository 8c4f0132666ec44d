import type { AssistantMessage, ReplyPart, Secrets } from '@tongs/foundation';
import { maskCall } from '../pipeline/mask.ts';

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
