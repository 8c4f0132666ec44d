import { openAiError, textOf } from './chat.mjs';
import { demand, isTestKey, NAME, sign } from './checks.mjs';
import { event } from './frames.mjs';

const isCall = ({ type }) => type === 'function_call' || type === 'custom_tool_call';
const isOutput = ({ type }) => type?.endsWith('_call_output');

/** Tools are also declared in the input, and in namespaces. */
const takesFreeText = (body, name) =>
  [body, ...body.input]
    .flatMap((holder) => holder.tools ?? [])
    .flatMap((tool) => tool.tools ?? tool)
    .some((tool) => tool.type === 'custom' && tool.name === name);

function check({ body, headers }, { signatures }) {
  demand(isTestKey(headers.authorization), 'Incorrect API key provided.', 401);
  demand(!(body.max_output_tokens < 16), 'max_output_tokens must be at least 16');
  demand(!(body.prompt_cache_key?.length > 64), 'prompt_cache_key is too long');
  for (const tool of body.tools ?? []) {
    demand(tool.name !== 'tool_search', 'The name tool_search is reserved');
    if (tool.type === 'function')
      demand(NAME.test(tool.name) && tool.strict === false, `Invalid schema for ${tool.name}`);
  }
  for (const [i, item] of body.input.entries()) {
    if (isCall(item)) demand(NAME.test(item.name) && item.call_id.length <= 64, `Invalid input[${i}]`);
    if (item.role === 'assistant' && Array.isArray(item.content)) {
      demand(
        item.content.every(({ type }) => type === 'output_text'),
        `input[${i}] must hold output_text`,
      );
    }
    if (item.type !== 'reasoning') continue;
    const next = body.input[i + 1];
    demand(next?.id, `Item '${item.id}' of type 'reasoning' was provided without its required following item.`);
    demand(
      !signatures || item.encrypted_content === sign(item.id, 'openai'),
      'The encrypted content could not be verified.',
    );
  }
}

function messageOf(item) {
  const empty = { text: '', calls: [], results: [] };
  if (isOutput(item)) return { ...empty, role: 'user', results: [{ id: item.call_id, text: textOf(item.output) }] };
  if (!isCall(item)) return item.role ? { ...empty, role: item.role, text: textOf(item.content) } : [];
  const input = item.input ?? JSON.parse(item.arguments);
  return { ...empty, role: 'assistant', calls: [{ id: item.call_id, name: item.name, input }] };
}

export const responses = {
  path: /\/responses$/,

  read(request, options) {
    check(request, options);
    const { model, instructions = '', tools = [], input } = request.body;
    return {
      model,
      system: instructions,
      tools: tools.map(({ name, description, parameters }) => ({ name, description, schema: parameters })),
      messages: input.flatMap(messageOf),
    };
  },

  *stream({ id, text, reasoning, calls, usage, stop, pieces }, { body }) {
    yield event('response.created', { response: { id: `resp_${id}`, status: 'in_progress', output: [] } });
    const output = [];
    function* item(start, deltaType, whole, rest) {
      const at = { output_index: output.length };
      yield event('response.output_item.added', { ...at, item: start });
      for (const delta of pieces(whole))
        yield event(`response.${deltaType}.delta`, { ...at, item_id: start.id, delta });
      output.push({ ...start, ...rest });
      yield event('response.output_item.done', { ...at, item: output.at(-1) });
    }
    if (reasoning !== undefined) {
      yield* item({ id: `rs_${id}`, type: 'reasoning', summary: [] }, 'reasoning_summary_text', reasoning, {
        summary: [{ type: 'summary_text', text: reasoning }],
        encrypted_content: sign(`rs_${id}`, 'openai'),
      });
    }
    if (text) {
      yield* item({ id: `msg_${id}`, type: 'message', role: 'assistant', content: [] }, 'output_text', text, {
        status: 'completed',
        phase: calls.length ? 'commentary' : 'final_answer',
        content: [{ type: 'output_text', text, annotations: [] }],
      });
    }
    for (const { id: call_id, name, json } of calls) {
      if (takesFreeText(body, name)) {
        const start = { id: `ctc_${call_id}`, type: 'custom_tool_call', call_id, name, input: '' };
        yield* item(start, 'custom_tool_call_input', json, { status: 'completed', input: json });
        continue;
      }
      const start = { id: `fc_${call_id}`, type: 'function_call', call_id, name, arguments: '' };
      yield* item(start, 'function_call_arguments', json, { status: 'completed', arguments: json });
    }
    const counts = {
      input_tokens: usage.input + usage.cacheRead + usage.cacheWrite,
      input_tokens_details: { cached_tokens: usage.cacheRead, cache_write_tokens: usage.cacheWrite },
      output_tokens: usage.output,
      total_tokens: usage.input + usage.cacheRead + usage.cacheWrite + usage.output,
    };
    const status = stop ? 'incomplete' : 'completed';
    const incomplete_details = stop ? { reason: stop } : null;
    yield event(`response.${status}`, {
      response: { id: `resp_${id}`, status, incomplete_details, output, usage: counts },
    });
  },

  overflow: () => 'Your input exceeds the context window of this model.',
  error: openAiError,
};
