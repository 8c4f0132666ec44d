import type {
  BetaContentBlockParam,
  BetaImageBlockParam,
  BetaMessageParam,
  BetaTextBlockParam,
  MessageCreateParamsStreaming,
} from '@anthropic-ai/sdk/resources/beta/messages/messages';
import type { ContentPart, ReplyPart } from '@tongs/foundation';
import { THINKING_BUDGETS } from '../../catalogue/effort.ts';
import type { Turn } from '../../history/repair.ts';
import type { WireRequest } from '../adapter.ts';
import { CACHE, type MarkedTurn } from '../cache-marks.ts';
import { objectSchema } from '../schema.ts';

type Fields = Omit<MessageCreateParamsStreaming, 'messages'>;

const LEAST_BUDGET = 1024;

export function fieldsOf(request: WireRequest): Fields {
  const { model, tools, search } = request;
  const system = request.system.filter((text) => text.trim());
  const ownTools = tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    input_schema: objectSchema(inputSchema),
    // Otherwise a long argument arrives in one piece, after a silence that looks like a stall.
    eager_input_streaming: true,
  }));
  return {
    model: model.id,
    max_tokens: model.maxOutput,
    stream: true,
    // This marks the last block without touching it, so the messages stay the same from request to request.
    cache_control: CACHE,
    ...thinkingOf(request),
    ...(search
      ? { tools: [{ type: 'web_search_20250305', name: 'web_search' }] }
      : tools.length && { tools: ownTools }),
    ...(system.length && {
      system: system.map((text, i) => ({
        type: 'text',
        text,
        cache_control: i === 0 || i === system.length - 1 ? CACHE : undefined,
      })),
    }),
  };
}

function thinkingOf({ model, spec, effort }: WireRequest): Pick<Fields, 'thinking' | 'output_config'> {
  if (spec.thinksByBudget) {
    const budget = effort ? Math.min(THINKING_BUDGETS[effort], Math.floor(model.maxOutput * 0.75)) : 0;
    return budget < LEAST_BUDGET ? {} : { thinking: { type: 'enabled', budget_tokens: budget } };
  }
  if (!effort && !spec.efforts?.length) return {};
  return {
    thinking: {
      type: 'adaptive',
      display: 'summarized',
      block_binding: spec.bindsThinking ? { prefix_mismatch_behavior: 'drop_block' } : undefined,
    },
    output_config: effort && { effort },
  };
}

export function encodeTurn(turn: MarkedTurn): BetaMessageParam[] {
  const content = blocksOf(turn);
  if (turn.marked) Object.assign(content.at(-1) ?? {}, { cache_control: CACHE });
  return [{ role: turn.role === 'assistant' ? 'assistant' : 'user', content }];
}

function blocksOf(turn: Turn): BetaContentBlockParam[] {
  switch (turn.role) {
    case 'user':
      return turn.content.map(contentBlock);
    case 'assistant':
      return turn.content.flatMap(replyBlock);
    case 'results':
      return turn.results.map(({ callId, content, isError }) => ({
        type: 'tool_result',
        tool_use_id: callId,
        content: content.length === 1 && content[0]?.type === 'text' ? content[0].text : content.map(contentBlock),
        is_error: isError || undefined,
      }));
  }
}

function contentBlock(part: ContentPart): BetaTextBlockParam | BetaImageBlockParam {
  if (part.type === 'text') return { type: 'text', text: part.text };
  return { type: 'image', source: { type: 'base64', media_type: part.mediaType as 'image/png', data: part.data } };
}

function replyBlock(part: ReplyPart): BetaContentBlockParam | [] {
  switch (part.type) {
    case 'text':
      return part.text.trim() ? { ...part.replay, type: 'text', text: part.text } : [];
    case 'reasoning':
      return part.replay?.redacted
        ? { type: 'redacted_thinking', data: String(part.replay.redacted) }
        : { type: 'thinking', thinking: part.text, signature: String(part.replay?.signature) };
    case 'tool_call':
      return { type: 'tool_use', id: part.id, name: part.name, input: part.input };
    case 'opaque':
      return { ...(part.replay.block as BetaContentBlockParam) };
  }
}
