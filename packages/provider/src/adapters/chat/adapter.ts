import type { Adapter } from '../adapter.ts';
import { basisOf, sendBody } from '../body.ts';
import { withCacheMark, withLastMarked } from '../cache-marks.ts';
import type { ReplyDraft } from '../draft.ts';
import { listModels, postForEvents } from '../openai-client.ts';
import { CallAssembler, type CallDelta } from './calls.ts';
import { encodeTurn, fieldsOf, withMark } from './request.ts';

// The SDK's types describe OpenAI's own server. These add what the others send.
interface ChatUsage {
  prompt_tokens?: number;
  completion_tokens?: number;
  total_tokens?: number;
  prompt_tokens_details?: { cached_tokens?: number; cache_write_tokens?: number } | null;
  prompt_cache_hit_tokens?: number;
  cost?: number;
  is_byok?: boolean;
  cost_details?: { upstream_inference_cost?: number | null } | null;
}

/** Mistral sends parts, and its reasoning among them. */
type Content = string | null | undefined | { type?: string; text?: string; thinking?: Content }[];

interface Delta {
  content?: Content;
  refusal?: string | null;
  reasoning?: string | null;
  reasoning_content?: string | null;
  reasoning_details?: Detail[];
  tool_calls?: CallDelta[] | null;
}

type Detail = { type?: string; index?: number; text?: string; summary?: string };

interface Chunk {
  choices?: { delta?: Delta; finish_reason?: string | null; usage?: ChatUsage }[];
  usage?: ChatUsage | null;
  x_groq?: { usage?: ChatUsage };
}

/** Finish reasons of OpenRouter, z.ai, vLLM and DeepSeek for a reply that is not whole. */
const BROKEN_OFF = /^(?:(?:network_)?error|abort(?:ed)?|insufficient_system_resource)$/;

export const adapter: Adapter = {
  list: listModels,

  async stream(request, link, draft) {
    const { quirks, system, turns } = request;
    const leading = system.length ? [{ role: 'system' as const, content: system.join('\n\n') }] : [];
    const chunks = await sendBody(
      {
        fields: () => fieldsOf(request),
        ...basisOf(request),
        listName: 'messages',
        leading,
        ...(quirks.wantsCacheMarks && { leading: leading.map(withMark), turns: withLastMarked(withCacheMark(turns)) }),
        encode: (turn) => encodeTurn(turn, quirks),
      },
      (body) => postForEvents<Chunk>(link, '/chat/completions', body, quirks),
    );
    await readReply(chunks, draft);
  },
};

async function readReply(chunks: AsyncIterable<Chunk>, draft: ReplyDraft): Promise<void> {
  const assembler = new CallAssembler();
  const details: Detail[] = [];
  let field: 'reasoning' | 'reasoning_content' | undefined;
  let finish: string | undefined;
  try {
    for await (const chunk of chunks) {
      const choice = chunk.choices?.[0];
      const delta = choice?.delta ?? {};
      const reasoning = delta.reasoning_content || delta.reasoning;
      if (reasoning || delta.content || delta.tool_calls?.length) draft.pulse.alive();
      if (reasoning) field = delta.reasoning_content ? 'reasoning_content' : 'reasoning';
      draft.write('reasoning', reasoning);
      writeContent('text', delta.content || delta.refusal, draft);
      for (const detail of delta.reasoning_details ?? []) addDetail(details, detail);
      for (const call of delta.tool_calls ?? []) assembler.add(call);
      count(chunk.usage ?? chunk.x_groq?.usage ?? choice?.usage, draft);
      // A count of the output in a chunk of its own ends the reply, also from a server that names no reason.
      finish = choice?.finish_reason || finish || (chunk.usage?.completion_tokens && !choice ? 'stop' : undefined);
      if (finish) draft.pulse.ending();
    }
  } catch (error) {
    // All that can be lost after the finish reason is the usage.
    if (!finish) throw error;
  }
  if (!finish) return;
  if (BROKEN_OFF.test(finish)) throw new Error(`The server broke the reply off (${finish}).`);

  // Reasoning and text may take turns from chunk to chunk, but a message has one of each.
  const joined = (type: 'text' | 'reasoning'): string =>
    draft.parts.map((part) => (part.type === type ? part.text : '')).join('');
  const replay = details.length ? { details } : field && { field };
  draft.parts = [
    { type: 'reasoning', text: joined('reasoning'), replay },
    { type: 'text', text: joined('text') },
  ];
  for (const call of assembler.calls) draft.call(call);
  draft.finish(finish.endsWith('length') ? 'length' : finish === 'content_filter' ? 'refusal' : 'end');
}

function writeContent(type: 'text' | 'reasoning', content: Content, draft: ReplyDraft): void {
  if (!Array.isArray(content)) draft.write(type, content);
  else for (const part of content) writeContent(part.thinking ? 'reasoning' : type, part.thinking ?? part.text, draft);
}

/** OpenRouter streams a detail's text in pieces, and wants it back whole. */
function addDetail(details: Detail[], piece: Detail): void {
  const last = details.at(-1);
  const key = piece.type === 'reasoning.text' ? 'text' : piece.type === 'reasoning.summary' ? 'summary' : undefined;
  if (!key || !last || last.type !== piece.type || last.index !== piece.index) details.push(piece);
  else Object.assign(last, piece, { [key]: (last[key] ?? '') + (piece[key] ?? '') });
}

function count(usage: ChatUsage | undefined, draft: ReplyDraft): void {
  if (!usage) return;
  const details = usage.prompt_tokens_details;
  const cached = details?.cached_tokens ?? usage.prompt_cache_hit_tokens;
  const { prompt_tokens: input, completion_tokens: shown, total_tokens: total } = usage;
  // xAI and Gemini count reasoning only in the total.
  const output = input && total ? Math.max(shown ?? 0, total - input) : shown;
  draft.countInclusive(input, output, cached ?? 0, details?.cache_write_tokens ?? 0);
  // With the user's own key for a vendor, OpenRouter's cost is only its fee.
  const upstream = (usage.is_byok && usage.cost_details?.upstream_inference_cost) || 0;
  if (typeof usage.cost === 'number') draft.usage.costUsd = usage.cost + upstream;
}
