import type { Conversation, Prefix } from '../contracts/conversation.ts';
import { type Message, promptTokens } from '../contracts/message.ts';
import type { ModelInfo } from '../contracts/model.ts';
import { estimateTokens, type Family } from './estimate.ts';

/** About what a screenshot costs. */
const IMAGE_TOKENS = 1600;
const FRAMING_TOKENS = 4;

function cached<Item extends object>(count: (item: Item, family: Family) => number) {
  const known = new WeakMap<Item, { family: Family; tokens: number }>();
  return (item: Item, family: Family): number => {
    const found = known.get(item);
    if (found?.family === family) return found.tokens;
    const tokens = count(item, family);
    known.set(item, { family, tokens });
    return tokens;
  };
}

function partTokens(part: Message['content'][number], family: Family): number {
  switch (part.type) {
    case 'text':
    case 'reasoning':
      return estimateTokens(part.text, family);
    case 'image':
      return IMAGE_TOKENS;
    case 'tool_call':
      return FRAMING_TOKENS + estimateTokens(part.name + JSON.stringify(part.input), family);
    case 'opaque':
      return estimateTokens(JSON.stringify(part.replay), family);
  }
}

export const messageTokens = cached<Message>((message, family) => {
  let tokens = FRAMING_TOKENS;
  for (const part of message.content) tokens += partTokens(part, family);
  return tokens;
});

export const prefixTokens = cached<Pick<Prefix, 'system' | 'tools'>>(
  ({ system, tools }, family) =>
    estimateTokens(system.join('\n'), family) + (tools.length && estimateTokens(JSON.stringify(tools), family)),
);

/** The size of the next request: what the model last reported, plus an estimate of all that came after. */
export function contextTokens(
  { prefix, messages }: Pick<Conversation, 'prefix' | 'messages'>,
  { name, family }: ModelInfo,
): number {
  let tokens = 0;
  for (let i = messages.length - 1; i >= 0; i--) {
    const message = messages[i] as Message;
    if (message.role === 'assistant' && message.model === name && promptTokens(message.usage) > 0) {
      return tokens + promptTokens(message.usage) + (message.usage.output || messageTokens(message, family));
    }
    tokens += messageTokens(message, family);
  }
  return tokens + (prefix ? prefixTokens(prefix, family) : 0);
}

/** The most tokens that a request may hold. */
export function usableWindow(model: ModelInfo, maxContext = model.priceStep): number {
  return Math.min(model.contextWindow - model.maxOutput, maxContext ?? Number.POSITIVE_INFINITY);
}
