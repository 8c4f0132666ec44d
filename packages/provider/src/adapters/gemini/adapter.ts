// The SDK's web build leaves out Google's cloud authentication, which an API key does not need.
import { GoogleGenAI, type Part } from '@google/genai/web';
import { ModelError } from '@tongs/foundation';
import type { Adapter, Link } from '../adapter.ts';
import { basisOf, fetchWithTurns } from '../body.ts';
import type { ReplyDraft } from '../draft.ts';
import { configOf, encodeTurn } from './request.ts';

const REFUSALS = /SAFETY|RECITATION|BLOCKLIST|PROHIBITED_CONTENT|SPII/;

const clientFor = ({ baseUrl, key, fetch }: Link): GoogleGenAI =>
  new GoogleGenAI({ apiKey: key ?? 'none', httpOptions: { baseUrl, fetch } });

export const adapter: Adapter = {
  async stream(request, link, draft) {
    const fetch = fetchWithTurns(link.fetch, {
      ...basisOf(request),
      listName: 'contents',
      encode: encodeTurn,
    });
    const chunks = await clientFor({ ...link, fetch }).models.generateContentStream({
      model: request.model.id,
      contents: '',
      config: configOf(request),
    });
    for await (const { candidates, usageMetadata: usage, promptFeedback } of chunks) {
      draft.pulse.alive();
      const [candidate] = candidates ?? [];
      for (const part of candidate?.content?.parts ?? []) takePart(part, draft);
      for (const { web } of candidate?.groundingMetadata?.groundingChunks ?? []) {
        if (web?.uri) draft.sources.set(web.uri, web.title ?? web.uri);
      }
      draft.searches = new Set(candidate?.groundingMetadata?.webSearchQueries?.filter(Boolean)).size || draft.searches;
      if (usage?.promptTokenCount) {
        const output = (usage.candidatesTokenCount ?? 0) + (usage.thoughtsTokenCount ?? 0);
        draft.countInclusive(usage.promptTokenCount, output, usage.cachedContentTokenCount);
      }
      const reason = promptFeedback?.blockReason ? 'SAFETY' : candidate?.finishReason;
      if (reason) finish(reason, draft);
    }
  },

  async list(link) {
    const { page } = await clientFor(link).models.list();
    return page.flatMap(({ name }) => name?.replace(/^models\//, '') ?? []);
  },
};

function takePart(part: Part, draft: ReplyDraft): void {
  const { text, thought, functionCall: call, thoughtSignature } = part;
  const replay = thoughtSignature ? { thoughtSignature } : undefined;
  const type = thought ? 'reasoning' : 'text';
  if (call) draft.call({ id: call.id, name: call.name, args: call.args, replay });
  else if (text === undefined && !replay) draft.opaque({ ...part });
  else {
    draft.write(type, text);
    if (replay) draft.seal(type, replay);
  }
}

function finish(reason: string, draft: ReplyDraft): void {
  if (reason === 'MISSING_THOUGHT_SIGNATURE') throw new ModelError('bad_signature', 'A thought signature is missing.');
  const ending = /^(MAX_TOKENS|CONTINUATION)$/.test(reason) ? 'length' : REFUSALS.test(reason) ? 'refusal' : 'end';
  const isEmpty = draft.parts.every((part) => part.type === 'reasoning');
  if (/MALFORMED|TOOL_CALL/.test(reason) || (isEmpty && reason !== 'STOP' && ending === 'end')) {
    throw new ModelError('transient', `The model gave an unusable reply (${reason}).`);
  }
  draft.finish(ending);
}
