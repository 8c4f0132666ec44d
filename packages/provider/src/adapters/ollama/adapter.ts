import { textOf, toolCallsOf } from '@tongs/foundation';
import { type ChatRequest, type Message, Ollama, type Tool, type ToolCall } from 'ollama/browser';
import type { Turn } from '../../history/repair.ts';
import type { Adapter, Link, WireRequest } from '../adapter.ts';
import { basisOf, fetchWithTurns } from '../body.ts';
import { imagesOf, resultText } from '../content.ts';
import { functionTools } from '../schema.ts';

// The server has these fields, and the SDK's types do not.
type WireCall = ToolCall & { id?: string };
type WireMessage = Message & { tool_call_id?: string; tool_calls?: WireCall[] };
type WireChat = ChatRequest & { stream: true; truncate: boolean; shift: boolean };

const clientFor = ({ baseUrl, key, fetch }: Link): Ollama =>
  new Ollama({ host: baseUrl, fetch, headers: key ? { authorization: `Bearer ${key}` } : undefined });

/** Ollama takes the first tool's name that it finds in a call's text, which starts with a tag. So none may be in the tag. */
const wireName = (name: string): string => ('<tool_call>'.includes(name) ? `${name}_` : name);

export const adapter: Adapter = {
  async stream(request, link, draft) {
    const { system } = request;
    const leading = system.length ? [{ role: 'system', content: system.join('\n\n') }] : [];
    const fetch = fetchWithTurns(link.fetch, {
      ...basisOf(request),
      listName: 'messages',
      leading,
      encode: encodeTurn,
    });
    for await (const chunk of await clientFor({ ...link, fetch }).chat(chatOf(request))) {
      draft.pulse.alive();
      const { thinking, content, tool_calls: calls }: Partial<WireMessage> = chunk.message ?? {};
      draft.write('reasoning', thinking);
      draft.write('text', content);
      for (const { id, function: call } of (calls ?? []) as WireCall[]) {
        const name = request.tools.find((tool) => wireName(tool.name) === call.name)?.name ?? call.name;
        draft.call({ id, name, args: call.arguments });
      }
      if (!chunk.done) continue;
      // Ollama signs nothing, and takes all of its thinking back.
      for (const part of draft.parts) if (part.type === 'reasoning') part.replay = {};
      draft.countInclusive(chunk.prompt_eval_count, chunk.eval_count);
      draft.finish(chunk.done_reason === 'length' ? 'length' : 'end');
    }
  },

  async list(link) {
    const { models } = await clientFor(link).list();
    return models.map(({ name }) => name).filter((name) => !name.includes('embed'));
  },

  async inspect(model, link) {
    const { capabilities, model_info: info } = await clientFor(link).show({ model });
    return {
      contextWindow: Object.entries(info ?? {}).find(([key]) => key.endsWith('.context_length'))?.[1],
      takesImages: capabilities?.includes('vision'),
      efforts: capabilities?.includes('thinking') ? ['low', 'medium', 'high'] : [],
    };
  },
};

function chatOf({ model, quirks, tools, effort, outputLimit }: WireRequest): WireChat {
  return {
    model: model.id,
    stream: true,
    // Without these three, the server keeps a few thousand tokens and drops the rest in silence.
    options: { num_ctx: model.contextWindow, num_predict: outputLimit },
    truncate: false,
    shift: false,
    think: effort && (quirks.thinksByLevel ? (effort as 'low' | 'medium' | 'high') : true),
    tools: functionTools(tools.map((tool) => ({ ...tool, name: wireName(tool.name) }))) as Tool[] | undefined,
  };
}

function encodeTurn(turn: Turn): WireMessage[] {
  switch (turn.role) {
    case 'user': {
      const images = imagesOf(turn).map(({ data }) => data);
      return [{ role: 'user', content: textOf(turn), images: images.length ? images : undefined }];
    }
    case 'assistant': {
      const thinking = turn.content.map((part) => (part.type === 'reasoning' ? part.text : '')).join('') || undefined;
      const calls = toolCallsOf(turn).map(({ id, name, input }) => ({
        id,
        function: { name: wireName(name), arguments: input },
      }));
      return [{ role: 'assistant', content: textOf(turn), thinking, tool_calls: calls.length ? calls : undefined }];
    }
    case 'results':
      return turn.results.map((result) => ({
        role: 'tool',
        content: resultText(result),
        tool_name: wireName(result.name),
        tool_call_id: result.callId,
      }));
  }
}
