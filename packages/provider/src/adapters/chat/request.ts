import { type AssistantMessage, type ModelInfo, textOf, toolCallsOf } from '@tongs/foundation';
import type {
  ChatCompletionCreateParamsStreaming,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';
import type { Turn } from '../../history/repair.ts';
import type { WireRequest } from '../adapter.ts';
import { dataUrl, imagesAfter, imagesOf, resultText } from '../content.ts';
import { functionTools } from '../schema.ts';

export function fieldsOf(request: WireRequest): Omit<ChatCompletionCreateParamsStreaming, 'messages'> {
  return {
    model: request.model.id,
    stream: true,
    stream_options: { include_usage: true },
    max_tokens: request.outputLimit,
    reasoning_effort: request.effort,
    tools: functionTools(request.tools),
  };
}

export function encodeTurn(turn: Turn, model: ModelInfo): ChatCompletionMessageParam[] {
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
      return [assistantMessage(turn, model)];
    case 'results':
      return [
        ...turn.results.map((result) => ({
          role: 'tool' as const,
          tool_call_id: result.callId,
          content: resultText(result),
        })),
        ...imagesAfter(turn).flatMap((images) => encodeTurn(images, model)),
      ];
  }
}

function assistantMessage(turn: AssistantMessage, model: ModelInfo): ChatCompletionMessageParam {
  // DeepSeek wants the field on every reply, and Groq refuses it.
  const needsField = /deepseek/i.test(model.name) && model.provider !== 'groq';
  const reasoning: Record<string, unknown> = needsField ? { reasoning_content: '' } : {};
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
