import { demand, isTestKey, NAME } from './checks.mjs';
import { data } from './frames.mjs';

export const textOf = (content) =>
  typeof content === 'string' ? content : (content ?? []).flatMap((part) => part.text ?? []).join('\n');

export function openAiError(status, message) {
  const type = status === 429 ? 'rate_limit_exceeded' : status < 500 ? 'invalid_request_error' : 'server_error';
  return { error: { message, type } };
}

/** As Mistral's templates have it: calls and their results aside, the user and the model take turns. */
function checkTurns(messages) {
  const spoken = messages.filter(({ role, tool_calls }) => role === 'user' || (role === 'assistant' && !tool_calls));
  for (const [i, { role }] of spoken.entries())
    demand(
      role === (i % 2 ? 'assistant' : 'user'),
      'Conversation roles must alternate user/assistant/user/assistant/...',
    );
}

/** The form that Ollama shares. */
export function readChat({ model, tools = [], messages }, readArguments) {
  for (const [i, { role }] of messages.entries()) demand(role !== 'system' || i === 0, 'system must come first');
  checkTurns(messages);
  return {
    model,
    system: textOf(messages.find(({ role }) => role === 'system')?.content),
    tools: tools.map(({ function: { name, description, parameters } }) => ({ name, description, schema: parameters })),
    messages: messages
      .filter(({ role }) => role !== 'system')
      .map(({ role, content, tool_calls: calls = [], tool_call_id: id }) => ({
        role: role === 'tool' ? 'user' : role,
        text: role === 'tool' ? '' : textOf(content),
        calls: calls.map((call) => ({
          id: call.id,
          name: call.function.name,
          input: readArguments(call.function.arguments),
        })),
        results: role === 'tool' ? [{ id, text: textOf(content) }] : [],
      })),
  };
}

const isGroq = (path) => path.startsWith('/openai/');

function check({ body, headers, path }) {
  if (isGroq(path) || headers.authorization) demand(isTestKey(headers.authorization), 'Invalid API Key', 401);
  demand(body.tools?.length !== 0, 'tools: [] is too short');
  for (const tool of body.tools ?? []) demand(tool.function.name !== 'tool_search', 'The name tool_search is reserved');
  const isMistral = /stral/.test(body.model);
  const takesMarks = body.model.startsWith('anthropic/');
  demand(!(/^mistral-/.test(body.model) && body.stream_options), 'stream_options: Extra inputs are not permitted', 422);
  for (const message of body.messages) {
    demand(['system', 'user', 'assistant', 'tool'].includes(message.role), `Unknown role ${message.role}`);
    if (message.role !== 'user' && !takesMarks) demand(typeof message.content === 'string', 'content must be a string');
    if (message.role !== 'assistant') continue;
    demand(message.content || message.tool_calls?.length, 'An assistant message needs content or tool_calls');
    if (isGroq(path)) demand(!('reasoning_content' in message), "property 'reasoning_content' is unsupported");
    else if (/deepseek/.test(body.model)) demand('reasoning_content' in message, 'Missing `reasoning_content` field');
    for (const call of message.tool_calls ?? []) {
      demand(call.id?.length <= 40 && NAME.test(call.function.name), `Invalid tool call: ${call.id}`);
      if (isMistral)
        demand(
          /^[a-zA-Z0-9]{9}$/.test(call.id),
          `Tool call id was ${call.id} but must be a-z, A-Z, 0-9, with a length of 9.`,
        );
    }
  }
}

export const chunk = (delta, finish_reason = null) => data({ choices: [{ index: 0, delta, finish_reason }] });

export const chat = {
  path: /\/chat\/completions$/,

  read(request) {
    check(request);
    return readChat(request.body, JSON.parse);
  },

  *stream({ text, reasoning = '', calls, usage, stop, pieces }, { body, path }) {
    yield chunk({ role: 'assistant', content: '' });
    for (const piece of pieces(reasoning)) yield chunk({ [isGroq(path) ? 'reasoning' : 'reasoning_content']: piece });
    for (const content of pieces(text)) yield chunk({ content });
    for (const [index, { id, name, json }] of calls.entries()) {
      yield chunk({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] });
      for (const piece of pieces(json)) yield chunk({ tool_calls: [{ index, function: { arguments: piece } }] });
    }
    yield chunk({}, stop ?? (calls.length ? 'tool_calls' : 'stop'));
    const counts = {
      prompt_tokens: usage.input + usage.cacheRead,
      completion_tokens: usage.output,
      prompt_tokens_details: { cached_tokens: usage.cacheRead },
    };
    if (body.stream_options?.include_usage) yield data({ choices: [], usage: counts });
    yield 'data: [DONE]\n\n';
  },

  overflow: (tokens, window) => `This model's maximum context length is ${window} tokens. You requested ${tokens}.`,
  error: openAiError,
};
