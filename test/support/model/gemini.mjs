import { demand, isTestKey, sign } from './checks.mjs';
import { data } from './frames.mjs';

const PLACEHOLDER = 'skip_thought_signature_validator';

const textOf = (parts = []) => parts.flatMap((part) => (!part.thought && part.text) || []).join('\n');
const fieldsOf = (content, field) => (content?.parts ?? []).flatMap((part) => part[field] ?? []);

function check({ body, headers }, { signatures }) {
  demand(isTestKey(headers['x-goog-api-key']), 'API key not valid. Please pass a valid API key.');
  demand(body.contents[0]?.role === 'user', 'The first content must be from the user');
  demand(!JSON.stringify(body.tools ?? []).includes('"const":'), 'Unknown name "const" in a function declaration');
  for (const [i, content] of body.contents.entries()) {
    demand(content.parts?.length, 'contents.parts must not be empty');
    const first = content.parts.find((part) => part.functionCall);
    if (!first) continue;
    demand(first.thoughtSignature, 'Function call is missing a thought_signature in functionCall parts.');
    const valid = [PLACEHOLDER, sign(first.functionCall.name, 'gemini')].includes(first.thoughtSignature);
    demand(!signatures || valid, 'Corrupted thought signature.');
    demand(
      fieldsOf(body.contents[i + 1], 'functionResponse').length === fieldsOf(content, 'functionCall').length,
      'The number of function response parts must equal the number of function call parts.',
    );
  }
}

export const gemini = {
  path: /:streamGenerateContent$/,

  read(request, options) {
    check(request, options);
    const { systemInstruction, tools = [], contents } = request.body;
    return {
      model: request.path.match(/models\/(.+):/)[1],
      system: textOf(systemInstruction?.parts),
      tools: tools
        .flatMap((tool) => tool.functionDeclarations ?? [])
        .map(({ name, description, parametersJsonSchema: schema }) => ({ name, description, schema })),
      messages: contents.map((content) => ({
        role: content.role === 'model' ? 'assistant' : 'user',
        text: textOf(content.parts),
        calls: fieldsOf(content, 'functionCall').map(({ id, name, args }) => ({ id, name, input: args })),
        results: fieldsOf(content, 'functionResponse').map(({ id, response }) => ({
          id,
          text: response.output ?? response.error,
          isError: 'error' in response,
        })),
      })),
    };
  },

  *stream({ text, reasoning = '', calls, usage, stop, pieces }) {
    const frame = (part, finishReason, usageMetadata) =>
      data({ candidates: [{ content: { role: 'model', parts: [part] }, finishReason }], usageMetadata });
    for (const piece of pieces(reasoning)) yield frame({ text: piece, thought: true });
    for (const piece of pieces(text)) yield frame({ text: piece });
    for (const [i, { name, json }] of calls.entries()) {
      const thoughtSignature = i === 0 ? sign(name, 'gemini') : undefined;
      yield frame({ functionCall: { name, args: JSON.parse(json) }, thoughtSignature });
    }
    yield frame({ text: '' }, stop ?? 'STOP', {
      promptTokenCount: usage.input + usage.cacheRead,
      cachedContentTokenCount: usage.cacheRead,
      candidatesTokenCount: usage.output,
    });
  },

  overflow: (tokens, window) =>
    `The input token count (${tokens}) exceeds the maximum number of tokens allowed (${window}).`,

  error: (code, message) => ({
    error: { code, message, status: { 400: 'INVALID_ARGUMENT', 429: 'RESOURCE_EXHAUSTED' }[code] ?? 'UNAVAILABLE' },
  }),
};
