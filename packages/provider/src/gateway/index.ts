import Anthropic from '@anthropic-ai/sdk';
import { type Gateway, type Message, type ReplyPart, textOf, UserError } from '@tongs/foundation';

function toParam(message: Message): Anthropic.MessageParam {
  if (message.role === 'tool') {
    const { callId, isError } = message;
    return {
      role: 'user',
      content: [{ type: 'tool_result', tool_use_id: callId, content: textOf(message), is_error: isError }],
    };
  }
  const content = message.content.flatMap((part): Anthropic.ContentBlockParam[] => {
    if (part.type === 'tool_call') return [{ type: 'tool_use', id: part.id, name: part.name, input: part.input }];
    return part.type === 'text' ? [{ type: 'text', text: part.text }] : [];
  });
  return { role: message.role, content };
}

export function createGateway(env: NodeJS.ProcessEnv): Gateway {
  const client = new Anthropic({ apiKey: env.ANTHROPIC_API_KEY, baseURL: env.ANTHROPIC_BASE_URL, maxRetries: 0 });
  return {
    async resolve(name = 'anthropic/claude-sonnet-5-6') {
      if (!env.ANTHROPIC_API_KEY) throw new UserError('Set ANTHROPIC_API_KEY.');
      const id = name.slice(name.indexOf('/') + 1);
      return {
        name,
        provider: 'anthropic',
        id,
        family: 'claude',
        contextWindow: 200_000,
        maxOutput: 16_000,
        takesImages: true,
      };
    },
    warm() {},
    async complete({ model, system, tools, messages }, { signal, onEvent }) {
      const body = {
        model: model.id,
        max_tokens: model.maxOutput,
        system: system.join('\n'),
        tools: tools.map(({ name, description, inputSchema }) => ({
          name,
          description,
          input_schema: { ...inputSchema, type: 'object' as const },
        })),
        messages: messages.map(toParam),
      };
      const stream = client.messages.stream(body, { signal }).on('text', (text) => onEvent?.({ type: 'text', text }));
      const reply = await stream.finalMessage();
      const content = reply.content.flatMap((block): ReplyPart[] => {
        if (block.type === 'text') return [{ type: 'text', text: block.text }];
        return block.type === 'tool_use'
          ? [{ type: 'tool_call', id: block.id, name: block.name, input: block.input as Record<string, unknown> }]
          : [];
      });
      const usage = { input: reply.usage.input_tokens, output: reply.usage.output_tokens, cacheRead: 0, cacheWrite: 0 };
      return {
        role: 'assistant',
        content,
        model: model.name,
        stopReason: reply.stop_reason === 'tool_use' ? 'tool_calls' : 'end',
        usage,
      };
    },
  };
}
