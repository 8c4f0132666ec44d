import { readChat } from './chat.mjs';
import { demand } from './checks.mjs';

const line = (message, rest) =>
  `${JSON.stringify({ message: { role: 'assistant', content: '', ...message }, done: false, ...rest })}\n`;

export const ollama = {
  path: /^\/api\/chat$/,
  contentType: 'application/x-ndjson',

  read({ body }) {
    for (const { content } of body.messages)
      demand(typeof content === 'string', 'cannot unmarshal content into a string');
    return readChat(body, (input) => {
      demand(typeof input === 'object', 'cannot unmarshal string into the arguments of a tool call');
      return input;
    });
  },

  *stream({ text, reasoning = '', calls, usage, stop, pieces }) {
    for (const thinking of pieces(reasoning)) yield line({ thinking });
    for (const content of pieces(text)) yield line({ content });
    for (const { name, json } of calls)
      yield line({ tool_calls: [{ function: { name, arguments: JSON.parse(json) } }] });
    const counts = { prompt_eval_count: usage.input + usage.cacheRead, eval_count: usage.output };
    yield line({}, { done: true, done_reason: stop ?? 'stop', ...counts });
  },

  overflow: () => 'the input length exceeds the context length',
  error: (_status, error) => ({ error }),
};
