import type { Response, ResponseOutputItem, ResponseStreamEvent } from 'openai/resources/responses/responses';
import type { Adapter } from '../adapter.ts';
import { basisOf, sendBody } from '../body.ts';
import type { ReplyDraft } from '../draft.ts';
import { listModels, postForEvents } from '../openai-client.ts';
import { encodeTurn, fieldsOf } from './request.ts';

export const adapter: Adapter = {
  list: listModels,

  async stream(request, link, draft) {
    const events = await sendBody(
      {
        fields: () => fieldsOf(request),
        ...basisOf(request),
        listName: 'input',
        encode: encodeTurn,
      },
      (body) => postForEvents<ResponseStreamEvent>(link, '/responses', body, request.quirks),
    );
    let unfinished: ResponseOutputItem | undefined;
    for await (const event of events) {
      if (event.type?.startsWith('response.')) draft.pulse.alive();
      switch (event.type) {
        case 'response.output_text.delta':
        case 'response.refusal.delta':
          draft.write('text', event.delta);
          break;
        case 'response.reasoning_summary_text.delta':
        case 'response.reasoning_text.delta':
          draft.write('reasoning', event.delta);
          break;
        case 'response.reasoning_summary_part.added':
          if (event.summary_index > 0) draft.write('reasoning', '\n\n');
          break;
        case 'response.output_item.added':
          unfinished = event.item;
          break;
        case 'response.output_item.done':
          unfinished = undefined;
          takeItem(event.item, draft);
          break;
        case 'response.completed':
        case 'response.incomplete':
          // A call without its end never runs, but the model has to hear that.
          if (unfinished?.type === 'function_call')
            draft.call({ id: unfinished.call_id, name: unfinished.name, args: '{' });
          finish(event.response, draft);
          break;
        case 'response.failed':
          throw new Error(JSON.stringify(event.response.error ?? 'The response failed.'));
        case 'error':
          throw new Error(JSON.stringify(event));
      }
    }
  },
};

function takeItem(item: ResponseOutputItem, draft: ReplyDraft): void {
  switch (item.type) {
    case 'message': {
      const { content, ...replay } = item;
      for (const note of content.flatMap((part) => (part.type === 'output_text' && part.annotations) || [])) {
        if (note.type === 'url_citation') draft.sources.set(note.url, note.title);
      }
      draft.seal('text', replay, content.map((part) => ('text' in part ? part.text : part.refusal)).join(''));
      break;
    }
    case 'reasoning':
      draft.seal('reasoning', { ...item });
      break;
    case 'function_call': {
      const { call_id: id, name, arguments: args, ...replay } = item;
      draft.call({ id, name, args, replay });
      break;
    }
    case 'custom_tool_call': {
      const { call_id: id, name, input, ...replay } = item;
      draft.call({ id, name, args: { input }, replay });
      break;
    }
    default:
      if (item.type === 'web_search_call' && (item.action?.type ?? 'search') === 'search') draft.searches += 1;
      draft.opaque({ ...item });
  }
}

function finish({ usage, output, incomplete_details: incomplete }: Response, draft: ReplyDraft): void {
  // Azure may hold the encrypted reasoning back until here.
  for (const { replay } of draft.parts) {
    const final = output?.find((item) => item.id === replay?.id);
    if (replay && final?.type === 'reasoning') replay.encrypted_content ??= final.encrypted_content;
  }
  const cached = usage?.input_tokens_details;
  draft.countInclusive(usage?.input_tokens, usage?.output_tokens, cached?.cached_tokens, cached?.cache_write_tokens);
  draft.finish(!incomplete ? 'end' : incomplete.reason === 'content_filter' ? 'refusal' : 'length');
}
