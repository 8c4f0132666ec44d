import type { ContentPart, ReplyPart, ToolCall } from '@tongs/foundation';
import type {
  ResponseCreateParamsStreaming,
  ResponseInputContent,
  ResponseInputItem,
} from 'openai/resources/responses/responses';
import type { Turn } from '../../history/repair.ts';
import type { WireRequest } from '../adapter.ts';
import { dataUrl, imagesOf, resultText } from '../content.ts';
import { objectSchema } from '../schema.ts';

export function fieldsOf(request: WireRequest): Omit<ResponseCreateParamsStreaming, 'input'> {
  const { model, spec, system, tools, effort, outputLimit, sessionId, search } = request;
  const ownTools = tools.map(({ name, description, inputSchema }) => ({
    type: 'function' as const,
    name,
    description,
    parameters: objectSchema(inputSchema),
    // Left out, it may turn optional parameters into required ones.
    strict: false,
  }));
  const reasons = effort || spec.efforts?.length;
  return {
    model: model.id,
    stream: true,
    store: false,
    prompt_cache_key: sessionId,
    max_output_tokens: outputLimit,
    reasoning: reasons ? { effort, summary: 'auto' } : undefined,
    include: reasons || (request.quirks.mayReason && !spec.efforts) ? ['reasoning.encrypted_content'] : undefined,
    instructions: system.join('\n\n') || undefined,
    ...(search ? { tools: [{ type: 'web_search' }] } : tools.length && { tools: ownTools }),
  };
}

const isCustom = (call: ToolCall | undefined): boolean => call?.replay?.type === 'custom_tool_call';

export function encodeTurn(turn: Turn): ResponseInputItem[] {
  switch (turn.role) {
    case 'user':
      return [{ role: 'user', content: turn.content.map(inputContent) }];
    case 'assistant':
      return turn.content
        .filter((part, i) => part.type !== 'reasoning' || leadsToItem(turn.content, i))
        .map(outputItem);
    case 'results':
      return turn.results.map((result, i) => ({
        type: isCustom(turn.calls[i]) ? 'custom_tool_call_output' : 'function_call_output',
        call_id: result.callId,
        output: imagesOf(result).length ? result.content.map(inputContent) : resultText(result),
      }));
  }
}

/** The API refuses reasoning without the item that followed it, and one that was cut off is no such item. */
function leadsToItem(parts: ReplyPart[], from: number): boolean {
  return !!parts.slice(from).find((part) => part.type !== 'reasoning')?.replay;
}

function inputContent(part: ContentPart): ResponseInputContent {
  if (part.type === 'text') return { type: 'input_text', text: part.text };
  return { type: 'input_image', image_url: dataUrl(part), detail: 'auto' };
}

/** A part's `replay` is its output item, less what the part itself holds. */
function outputItem(part: ReplyPart): ResponseInputItem {
  switch (part.type) {
    case 'text': {
      if (!part.replay) return { role: 'assistant', content: part.text };
      const content = [{ type: 'output_text', text: part.text, annotations: [] }];
      return { ...part.replay, content } as unknown as ResponseInputItem;
    }
    case 'tool_call': {
      const { id: call_id, name, input, replay } = part;
      if (isCustom(part)) return { ...replay, type: 'custom_tool_call', call_id, name, input: String(input.input) };
      return { ...replay, type: 'function_call', call_id, name, arguments: JSON.stringify(input) };
    }
    default:
      return part.replay as unknown as ResponseInputItem;
  }
}
