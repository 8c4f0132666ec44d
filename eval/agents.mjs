// How each agent is started, and what a line of its transcript adds to the score.
// A command that ran and exited with an error is an answer, so it is no failed call.
import { TONGS } from '../test/support/scratch.mjs';

const textOf = (content) => content.map((part) => part.text ?? '').join('');

export const tongs = (options) => ({
  name: 'tongs',
  command: (prompt) => [
    process.execPath,
    TONGS,
    ...['-p', prompt, '--model', options.model, '--permission-mode', 'auto', '--output-format', 'stream-json'],
    ...['max-turns', 'max-budget-usd', 'context-window'].flatMap((flag) =>
      options[flag] ? [`--${flag}`, options[flag]] : [],
    ),
  ],
  count({ type, message, total_cost_usd, errors }) {
    if (type === 'result') return { cost: total_cost_usd ?? Number.NaN, error: errors?.[0] };
    if (type === 'assistant') return { turns: 1, tokens: Object.values(message.usage).reduce((a, b) => a + b) };
    if (type !== 'user') return {};
    const [{ is_error, content }] = message.content;
    return { calls: 1, failedCalls: Number(Boolean(is_error) && !/^Exit code \d+$/m.test(content)) };
  },
});

/** pi, for comparison. It has no sandbox. */
export const pi = (options) => ({
  name: 'pi',
  command(prompt, project) {
    const compatible = {
      baseUrl: process.env.TONGS_BASE_URL,
      api: 'openai-completions',
      apiKey: process.env.TONGS_API_KEY ? '$TONGS_API_KEY' : 'none',
      models: [{ id: options.model.replace(/^compatible\//, '') }],
    };
    if (compatible.baseUrl) project.write('~/.pi/agent/models.json', { providers: { compatible } });
    return [options.pi, '--offline', '--mode', 'json', '--model', options.model, prompt];
  },
  count({ type, message, isError, result }) {
    if (type === 'tool_execution_end') {
      return { calls: 1, failedCalls: Number(isError && !/Command exited with code \d+/.test(textOf(result.content))) };
    }
    if (type !== 'message_end' || message.role !== 'assistant') return {};
    const { usage, errorMessage: error } = message;
    return error ? { error } : { turns: 1, tokens: usage.totalTokens, cost: usage.cost.total };
  },
});
