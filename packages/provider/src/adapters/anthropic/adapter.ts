import { BaseAnthropic } from '@anthropic-ai/sdk/client';
import type {
  ContentBlock,
  MessageDeltaUsage,
  RawContentBlockDelta,
  RawMessageStreamEvent,
  TextCitation,
} from '@anthropic-ai/sdk/resources/messages/messages';
import { ModelError } from '@tongs/foundation';
import { AUTOMATIC_CACHE, BLOCK_BINDING } from '../../catalogue/quirks.ts';
import type { Adapter, Link } from '../adapter.ts';
import { basisOf, JSON_HEADERS, SDK_OPTIONS, sendBody } from '../body.ts';
import { withCacheMark, withLastMarked } from '../cache-marks.ts';
import { type ReplyDraft, readArguments } from '../draft.ts';
import { encodeTurn, fieldsOf } from './request.ts';

const BINDING_BETA = 'thinking-binding-controls-2026-08-01';

interface OpenBlock {
  start: ContentBlock;
  json: string;
  signature: string;
  citations: TextCitation[];
}

/** The base client leaves out the SDK's resources, of which one request needs none. */
const clientFor = ({ baseUrl, key, fetch }: Link): BaseAnthropic =>
  new BaseAnthropic({
    ...SDK_OPTIONS,
    baseURL: baseUrl,
    // Given no key, the SDK would look for credentials of its own.
    apiKey: key ?? 'none',
    defaultHeaders: key ? undefined : { authorization: null },
    fetch,
    streamIdleTimeout: null,
    openTelemetry: false,
  });

export const adapter: Adapter = {
  async stream(request, link, draft) {
    const { spec, omitted } = request;
    const binds = spec.bindsThinking && !omitted.includes(BLOCK_BINDING);
    const turns = withCacheMark(request.turns);
    const headers = { ...JSON_HEADERS, 'anthropic-beta': binds ? BINDING_BETA : undefined };
    const events = await sendBody(
      {
        fields: () => fieldsOf(request),
        ...basisOf(request),
        listName: 'messages',
        turns: omitted.includes(AUTOMATIC_CACHE) ? withLastMarked(turns) : turns,
        encode: encodeTurn,
      },
      (body) =>
        clientFor(link).post<AsyncIterable<RawMessageStreamEvent>>('/v1/messages', { body, headers, stream: true }),
    );
    await readReply(events, draft);
  },

  async list(link) {
    const { data } = await clientFor(link).get<{ data: { id: string }[] }>('/v1/models');
    return data.map(({ id }) => id);
  },
};

async function readReply(events: AsyncIterable<RawMessageStreamEvent>, draft: ReplyDraft): Promise<void> {
  const open = new Map<number, OpenBlock>();
  let stop: string | null = null;
  let explanation: string | null | undefined;
  for await (const event of events) {
    draft.pulse.alive();
    switch (event.type) {
      case 'message_start':
        count(event.message.usage, draft);
        break;
      case 'content_block_start':
        open.set(event.index, { start: event.content_block, json: '', signature: '', citations: [] });
        if (event.content_block.type === 'text') draft.write('text', event.content_block.text);
        break;
      case 'content_block_delta':
        extend(open.get(event.index), event.delta, draft);
        break;
      case 'content_block_stop':
        close(open.get(event.index), draft);
        open.delete(event.index);
        break;
      case 'message_delta':
        stop = event.delta.stop_reason;
        explanation = event.delta.stop_details?.explanation;
        count(event.usage, draft);
        break;
      case 'message_stop':
        for (const block of open.values()) close(block, draft);
        if (stop === 'refusal') draft.write('text', explanation);
        finish(stop, draft);
        break;
    }
  }
}

/** Later counts are cumulative, and may be absent. */
function count(usage: Partial<MessageDeltaUsage> | undefined, draft: ReplyDraft): void {
  draft.searches = usage?.server_tool_use?.web_search_requests ?? draft.searches;
  draft.usage = {
    input: usage?.input_tokens ?? draft.usage.input,
    output: usage?.output_tokens ?? draft.usage.output,
    cacheRead: usage?.cache_read_input_tokens ?? draft.usage.cacheRead,
    cacheWrite: usage?.cache_creation_input_tokens ?? draft.usage.cacheWrite,
  };
}

function extend(block: OpenBlock | undefined, delta: RawContentBlockDelta, draft: ReplyDraft): void {
  if (delta.type === 'text_delta') draft.write('text', delta.text);
  else if (delta.type === 'thinking_delta') draft.write('reasoning', delta.thinking);
  else if (!block) return;
  else if (delta.type === 'input_json_delta') block.json += delta.partial_json;
  else if (delta.type === 'signature_delta') block.signature += delta.signature;
  else if (delta.type === 'citations_delta') block.citations.push(delta.citation);
}

function close(block: OpenBlock | undefined, draft: ReplyDraft): void {
  if (!block) return;
  const { start, json, citations } = block;
  switch (start.type) {
    case 'text':
      for (const cited of citations) if ('url' in cited) draft.sources.set(cited.url, cited.title ?? cited.url);
      draft.seal('text', citations.length ? { citations } : undefined);
      break;
    case 'thinking': {
      const signature = block.signature || start.signature;
      draft.seal('reasoning', signature ? { signature } : undefined);
      break;
    }
    case 'redacted_thinking':
      draft.seal('reasoning', { redacted: start.data });
      break;
    case 'tool_use':
      draft.call({ id: start.id, name: start.name, args: json || start.input });
      break;
    default:
      draft.opaque({ block: json ? { ...start, input: readArguments(json).input } : start });
  }
}

function finish(stop: string | null, draft: ReplyDraft): void {
  if (stop === 'schema_enforcement_failed') throw new ModelError('transient', 'The reply broke its schema.');
  if (stop === 'max_tokens' || stop === 'model_context_window_exceeded') draft.finish('length');
  else draft.finish(stop === 'pause_turn' ? 'pause' : stop === 'refusal' ? 'refusal' : 'end');
}
