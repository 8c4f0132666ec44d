import { type Conversation, defineTool, type Tool, ToolError, textOf } from '@tongs/foundation';
import { excerptOf, searchableText } from '@tongs/foundation/search';
import * as z from 'zod';

const PAGE = 20_000;
const MAX_HITS = 10;

/** Fetches back from the log what a compaction took out of the request. */
export function recallTool(description: string): Tool {
  return defineTool({
    name: 'recall',
    description,
    input: z
      .object({ id: z.string().optional(), query: z.string().optional(), offset: z.int().min(0).optional() })
      .refine(({ id, query }) => id || query, 'give id or query'),
    prepare: ({ id, query = '', offset = 0 }, { conversation, model }) => ({
      title: `Recall ${id ?? `"${query}"`}`,
      access: [],
      async run() {
        const page = Math.min(PAGE, Math.floor((model.contextWindow - model.maxOutput) / 2));
        return { text: id ? fetchEntry(conversation, id, offset, page) : search(conversation, query) };
      },
    }),
  });
}

function fetchEntry(conversation: Conversation, id: string, offset: number, page: number): string {
  for (const { id: entryId, message } of conversation.history('newest')) {
    if (String(entryId) !== id && !(message.role === 'tool' && message.callId === id)) continue;
    const whole = message.role === 'assistant' ? searchableText(message) : textOf(message);
    const end = offset + page;
    return (
      whole.slice(offset, end) +
      (end < whole.length ? `\n[${whole.length - end} more characters: use offset ${end}]` : '')
    );
  }
  throw new ToolError(`Nothing in this conversation has the id ${id}. Search with query instead.`);
}

function search(conversation: Conversation, query: string): string {
  const hits: string[] = [];
  for (const { id, message, display } of conversation.history('newest')) {
    const text = `${display?.title ?? ''}\n${searchableText(message)}`;
    if (text.toLowerCase().includes(query.toLowerCase()))
      hits.push(`id ${id} (${message.role}): ${excerptOf(text, query, 100)}`);
    if (hits.length === MAX_HITS) break;
  }
  return hits.join('\n') || `Nothing in this conversation holds "${query}".`;
}
