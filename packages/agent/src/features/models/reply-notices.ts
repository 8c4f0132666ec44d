import {
  type AgentHook,
  type AgentScope,
  type AssistantMessage,
  type ModelInfo,
  promptTokens,
  type Usage,
} from '@tongs/foundation';
import { messageTokens, prefixTokens } from '@tongs/foundation/tokenizer';
import { formatCount, formatUsd } from '@tongs/foundation/usage';

/** A smaller miss is not worth a line. */
const NOTABLE_TOKENS = 10_000;
/** No tokenizer is this much leaner than the estimate. */
const TRUNCATED_SHARE = 0.65;
const SMALLEST_WINDOW = 2000;

interface Knowledge {
  costOf(model: string, usage: Usage): number | undefined;
  /** Whether its server may drop part of a prompt without saying so. */
  mayTruncate(model: ModelInfo): boolean;
}

/** Tells the person what only a reply's figures show. */
export function replyNotices({ costOf, mayTruncate }: Knowledge): AgentHook {
  const toldOfTruncation = new WeakSet<object>();
  return {
    name: 'reply notices',
    afterTurn(reply, { scope }) {
      const warn = (text: string | undefined): void =>
        void (text && scope.emit({ type: 'notice', level: 'warning', text }));
      if (reply.stopReason === 'aborted') return undefined;
      if (reply.stopReason === 'refusal') {
        const reason = `${reply.model} refused to answer. Reword the request, or change the model.`;
        return { action: 'stop', outcome: 'failed', reason };
      }
      if (reply.stopReason === 'length') warn(`The reply was cut short at the output limit of ${reply.model}.`);
      if (reply.stopReason === 'end' && !reply.content.length) warn(`${reply.model} gave an empty reply.`);
      warn(cacheMiss(reply, scope, costOf));
      const truncation = mayTruncate(scope.model) && !toldOfTruncation.has(scope.model) && truncated(reply, scope);
      if (truncation) toldOfTruncation.add(scope.model);
      warn(truncation || undefined);
      return undefined;
    },
  };
}

function cacheMiss(
  { model, usage }: AssistantMessage,
  scope: AgentScope,
  costOf: Knowledge['costOf'],
): string | undefined {
  const before = scope.conversation.messages.findLast((message) => message.role === 'assistant');
  if (before?.model !== model) return undefined;
  const cached = Math.min(before.usage.cacheRead + before.usage.cacheWrite, promptTokens(usage));
  const missed = cached - usage.cacheRead;
  if (missed < NOTABLE_TOKENS || usage.cacheRead > cached / 2) return undefined;

  const fromInput = Math.min(missed, usage.input);
  const asHit = {
    ...usage,
    cacheRead: cached,
    input: usage.input - fromInput,
    cacheWrite: usage.cacheWrite - (missed - fromInput),
  };
  const [paid, possible] = [costOf(model, usage), costOf(model, asHit)];
  const extra = paid === undefined || possible === undefined ? 'an unknown amount' : formatUsd(paid - possible);
  return `Cache miss: ${formatCount(missed)} tokens were read again, which cost ${extra} more.`;
}

function truncated({ usage }: AssistantMessage, { conversation, model }: AgentScope): string | undefined {
  const read = promptTokens(usage);
  if (read < SMALLEST_WINDOW || !conversation.prefix) return undefined;
  // Many chat templates leave out earlier reasoning, so replies are not counted.
  const sent = conversation.messages.reduce(
    (sum, message) => sum + (message.role === 'assistant' ? 0 : messageTokens(message, model.family)),
    prefixTokens(conversation.prefix, model.family),
  );
  if (read >= sent * TRUNCATED_SHARE) return undefined;
  return `The server read only ${formatCount(read)} of about ${formatCount(sent)} tokens, so it seems to have truncated the conversation. Raise its context size, or pass --context-window ${read}.`;
}
