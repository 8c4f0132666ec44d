import { type AssistantMessage, textOf, toolCallsOf } from '@tongs/foundation';
import type {
  ChatCompletionCreateParamsStreaming,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';
import type { Quirks } from '../../catalogue/quirks.ts';
import type { Turn } from '../../history/repair.ts';
import type { WireRequest } from '../adapter.ts';
import { CACHE, type MarkedTurn } from '../cache-marks.ts';
import { dataUrl, imagesOf, resultText } from '../content.ts';
import { functionTools } from '../schema.ts';

export function fieldsOf(request: WireRequest): Omit<ChatCompletionCreateParamsStreaming, 'messages'> {
  return {
    model: request.model.id,
    stream: true,
    stream_options: { include_usage: true },
    [request.omitted.includes('max_tokens') ? 'max_completion_tokens' : 'max_tokens']: request.outputLimit,
    reasoning_effort: request.effort,
    tools: functionTools(request.tools),
  };
}

/** Only a part can carry a mark. */
export function withMark(message: ChatCompletionMessageParam): ChatCompletionMessageParam {
  const parts =
    typeof message.content === 'string' ? [{ type: 'text', text: message.content }] : (message.content ?? []);
  const last = parts.findLastIndex(({ type }) => type === 'text');
  const content = parts.map((part, i) => (i === last ? { ...part, cache_control: CACHE } : part));
  return { ...message, content } as ChatCompletionMessageParam;
}

export function encodeTurn(turn: MarkedTurn, quirks: Quirks): ChatCompletionMessageParam[] {
  const messages = messagesOf(turn, quirks);
  return messages.map((message, i) => (turn.marked && i === messages.length - 1 ? withMark(message) : message));
}

function messagesOf(turn: Turn, quirks: Quirks): ChatCompletionMessageParam[] {
  switch (turn.role) {
    case 'user': {
      if (!imagesOf(turn).length) return [{ role: 'user', content: textOf(turn) }];
      const content = turn.content.map((part) =>
        part.type === 'text'
          ? { type: 'text' as const, text: part.text }
          : { type: 'image_url' as const, image_url: { url: dataUrl(part) } },
      );
      return [{ role: 'user', content }];
    }
    case 'assistant':
      return [assistantMessage(turn, quirks)];
    case 'results':
      return turn.results.map((result) => ({ role: 'tool', tool_call_id: result.callId, content: resultText(result) }));
  }
}

function assistantMessage(turn: AssistantMessage, { wantsReasoningField }: Quirks): ChatCompletionMessageParam {
  const reasoning: Record<string, unknown> = wantsReasoningField ? { reasoning_content: '' } : {};
  for (const part of turn.content) {
    if (part.type !== 'reasoning') continue;
    // Each server gets its reasoning back in the field in which it sent it.
    const { field, details } = part.replay as { field?: string; details?: unknown[] };
    if (details) reasoning.reasoning_details = details;
    else if (field) reasoning[field] = part.text;
  }
  const calls = toolCallsOf(turn).map(({ id, name, input, replay }) => ({
    ...replay,
    id,
    type: 'function' as const,
    function: { name, arguments: JSON.stringify(input) },
  }));
  return { role: 'assistant', content: textOf(turn), ...reasoning, tool_calls: calls.length ? calls : undefined };
}
