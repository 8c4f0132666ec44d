// A conversation's messages in the shapes of Anthropic's API, whichever provider wrote them.
import { unwrap } from '@tongs/core/registry';
import {
  type AssistantMessage,
  claudeToolName,
  type ReplyPart,
  type StopReason,
  type ToolMessage,
  textOf,
  type Usage,
} from '@tongs/foundation';
import { randomHex } from '@tongs/foundation/random';

export const STOP_REASONS: Record<StopReason, string | null> = {
  end: 'end_turn',
  tool_calls: 'tool_use',
  length: 'max_tokens',
  refusal: 'refusal',
  pause: 'pause_turn',
  aborted: null,
};

type Block =
  | { type: 'text'; text: string }
  | { type: 'thinking'; thinking: string }
  | { type: 'tool_use'; id: string; name: string; input: object };

export const usageFields = (usage: Usage): object => ({
  input_tokens: usage.input,
  output_tokens: usage.output,
  cache_read_input_tokens: usage.cacheRead,
  cache_creation_input_tokens: usage.cacheWrite,
});

function blocksOf(part: ReplyPart, claudeNames: boolean): Block[] {
  switch (part.type) {
    case 'text':
      return [{ type: 'text', text: part.text }];
    case 'reasoning':
      return [{ type: 'thinking', thinking: part.text }];
    case 'tool_call': {
      const { id, name, input } = claudeNames ? unwrap(part) : part;
      return [{ type: 'tool_use', id, name: claudeNames ? claudeToolName(name) : name, input }];
    }
    case 'opaque':
      return [];
  }
}

export const assistantMessage = (
  { content, model, stopReason, usage }: AssistantMessage,
  id: string,
  claudeNames = false,
) => ({
  id,
  type: 'message',
  role: 'assistant',
  model,
  content: content.flatMap((part) => blocksOf(part, claudeNames)),
  stop_reason: STOP_REASONS[stopReason],
  usage: usageFields(usage),
});

export const toolResultMessage = (message: ToolMessage): object => ({
  role: 'user',
  content: [{ type: 'tool_result', tool_use_id: message.callId, is_error: message.isError, content: textOf(message) }],
});

/** One reply as stream events. A call's arguments are masked as a whole, so they come in one piece at the end. */
export class PartialReply {
  readonly id = `msg_${randomHex(12)}`;
  readonly #model: string | undefined;
  #index = -1;
  #open: Block['type'] | undefined;

  constructor(model: string | undefined) {
    this.#model = model;
  }

  add(channel: 'text' | 'reasoning', text: string): object[] {
    const type = channel === 'text' ? 'text' : 'thinking';
    const opening = this.#open === type ? [] : this.#next({ type, [type]: '' } as Block);
    return [...opening, this.#delta({ type: `${type}_delta`, [type]: text })];
  }

  end({ content, stop_reason, usage }: ReturnType<typeof assistantMessage>): object[] {
    const calls = content.flatMap((block) =>
      block.type === 'tool_use'
        ? [
            ...this.#next({ ...block, input: {} }),
            this.#delta({ type: 'input_json_delta', partial_json: JSON.stringify(block.input) }),
          ]
        : [],
    );
    return [
      ...calls,
      this.#boundary(),
      { type: 'message_delta', delta: { stop_reason, stop_sequence: null }, usage },
      { type: 'message_stop' },
    ];
  }

  #next(block: Block): object[] {
    const boundary = this.#boundary();
    this.#open = block.type;
    return [boundary, { type: 'content_block_start', index: ++this.#index, content_block: block }];
  }

  /** The message's start, or the end of the open block. */
  #boundary(): object {
    if (this.#open) return { type: 'content_block_stop', index: this.#index };
    const usage = { input_tokens: 0, output_tokens: 0 };
    return {
      type: 'message_start',
      message: {
        id: this.id,
        type: 'message',
        role: 'assistant',
        model: this.#model,
        content: [],
        stop_reason: null,
        usage,
      },
    };
  }

  #delta(delta: object): object {
    return { type: 'content_block_delta', index: this.#index, delta };
  }
}
