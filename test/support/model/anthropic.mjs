import { demand, isTestKey, NAME, sign } from './checks.mjs';
import { event } from './frames.mjs';

const blocksOf = (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []));
const textOf = (content) =>
  blocksOf(content)
    .flatMap((block) => block.text ?? [])
    .join('\n');

function checkMessage({ content }, checksSignatures) {
  const blocks = blocksOf(content);
  demand(blocks.length, 'messages: content must be non-empty');
  for (const [i, block] of blocks.entries()) {
    if (block.type === 'text')
      demand(block.text.trim() && block.text.isWellFormed(), 'text content blocks must be non-empty, valid text');
    if (block.type === 'tool_use') demand(NAME.test(block.id), `tool_use.id: invalid: ${block.id}`);
    if (block.type === 'thinking' && checksSignatures)
      demand(block.signature === sign(block.thinking), 'Invalid `signature` in `thinking` block');
    if (block.type === 'thinking') demand(i < blocks.length - 1, 'The final block cannot be `thinking`');
    if (block.type !== 'tool_result') continue;
    demand(i === 0 || blocks[i - 1].type === 'tool_result', 'tool_result blocks must come first');
    demand(
      !block.is_error || blocksOf(block.content).every(({ type }) => type === 'text'),
      'all content must be text if is_error is true',
    );
  }
}

function check({ body, headers }, { signatures }) {
  demand(isTestKey(headers['x-api-key'] ?? headers.authorization), 'invalid x-api-key', 401);
  demand(body.max_tokens > 0, 'max_tokens: Field required');
  for (const field of ['temperature', 'top_p', 'top_k']) demand(!(field in body), `${field} is not supported`);
  demand(body.messages[0]?.role === 'user', 'the first message must use the user role');
  demand(
    JSON.stringify(body).split('"cache_control":').length <= 5,
    'A maximum of 4 blocks with cache_control may be provided',
  );
  for (const { name, input_schema: schema } of body.tools ?? []) {
    demand(NAME.test(name), `tools.name: invalid: ${name}`);
    if (schema)
      demand(
        schema.type === 'object' && !schema.anyOf && !schema.oneOf && !schema.allOf,
        `${name}: invalid input_schema`,
      );
  }
  for (const message of body.messages) checkMessage(message, signatures);
}

export const anthropic = {
  path: /\/messages$/,

  read(request, options) {
    check(request, options);
    const { model, system, tools = [], messages } = request.body;
    return {
      model,
      system: textOf(system),
      tools: tools.map(({ name, description, input_schema: schema }) => ({ name, description, schema })),
      messages: messages.map(({ role, content }) => {
        const ofType = (type) => blocksOf(content).filter((block) => block.type === type);
        return {
          role,
          text: textOf(content),
          calls: ofType('tool_use').map(({ id, name, input }) => ({ id, name, input })),
          results: ofType('tool_result').map((block) => ({
            id: block.tool_use_id,
            text: textOf(block.content),
            isError: !!block.is_error,
          })),
        };
      }),
    };
  },

  *stream({ id, text, reasoning, calls, usage, stop, pieces }, { model }) {
    const counts = {
      input_tokens: usage.input,
      cache_read_input_tokens: usage.cacheRead,
      cache_creation_input_tokens: usage.cacheWrite,
    };
    const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model, content: [], stop_reason: null };
    yield event('message_start', { message: { ...message, usage: { ...counts, output_tokens: 1 } } });
    let index = 0;
    function* block(start, deltas) {
      yield event('content_block_start', { index, content_block: start });
      for (const delta of deltas) yield event('content_block_delta', { index, delta });
      yield event('content_block_stop', { index: index++ });
    }
    if (reasoning !== undefined) {
      yield* block({ type: 'thinking', thinking: '', signature: '' }, [
        ...pieces(reasoning).map((thinking) => ({ type: 'thinking_delta', thinking })),
        { type: 'signature_delta', signature: sign(reasoning) },
      ]);
    }
    if (text)
      yield* block(
        { type: 'text', text: '' },
        pieces(text).map((piece) => ({ type: 'text_delta', text: piece })),
      );
    for (const { id: callId, name, json } of calls) {
      const deltas = pieces(json).map((piece) => ({ type: 'input_json_delta', partial_json: piece }));
      yield* block({ type: 'tool_use', id: callId, name, input: {} }, deltas);
    }
    const delta = { stop_reason: stop ?? (calls.length ? 'tool_use' : 'end_turn') };
    yield event('message_delta', { delta, usage: { output_tokens: usage.output } });
    yield event('message_stop');
  },

  overflow: (tokens, window) => `prompt is too long: ${tokens} tokens > ${window} maximum`,

  error(status, message) {
    const type = {
      400: 'invalid_request_error',
      401: 'authentication_error',
      429: 'rate_limit_error',
      529: 'overloaded_error',
    }[status];
    return { type: 'error', error: { type: type ?? 'api_error', message } };
  },
};
