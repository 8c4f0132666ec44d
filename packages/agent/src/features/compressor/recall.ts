import { unwrap } from '@tongs/core/registry';
import {
  type AgentScope,
  type Conversation,
  defineTool,
  type Tool,
  ToolError,
  textOf,
  toolCallsOf,
} from '@tongs/foundation';
import { excerptOf, searchableText, searchConversations } from '@tongs/foundation/search';
import type { Workspace } from '@tongs/foundation/settings';
import { localTime } from '@tongs/foundation/text';
import * as z from 'zod';
import { toMarkdown } from '../conversations/markdown.ts';

const PAGE = 20_000;
const MAX_HITS = 10;
const MARGIN = 100;
const TITLE = 'Recall ';

type Stored = Pick<Workspace, 'conversations' | 'database'>;

/** Fetches from the log what a compaction took out of the request, and what this project's other conversations hold. */
export function recallTool(description: string, stored: Stored): Tool {
  return defineTool({
    name: 'recall',
    description,
    input: z
      .object({
        query: z.string().optional(),
        id: z.string().optional(),
        conversation: z.string().optional(),
        offset: z.int().min(0).optional(),
      })
      .refine(({ id, query, conversation }) => id || query || conversation, 'give query, id or conversation'),
    prepare: ({ id, query = '', conversation: other, offset = 0 }, scope) => ({
      title: `${TITLE}${id || (query ? `"${query}"` : other)}`,
      access: [],
      async run() {
        const conversation = other ? openEarlier(other, stored) : scope.conversation;
        if (query && !id) {
          const hits = [...search(conversation, query), ...(other ? [] : searchEarlier(query, scope, stored))];
          return { text: hits.join('\n') || `Nothing holds "${query}".` };
        }
        const whole = id ? entryText(conversation, id) : toMarkdown(conversation);
        const end = offset + Math.min(PAGE, Math.floor((scope.model.contextWindow - scope.model.maxOutput) / 2));
        const rest = end < whole.length ? `\n[${whole.length - end} more characters: use offset ${end}]` : '';
        return { text: whole.slice(offset, end) + rest };
      },
    }),
  });
}

function openEarlier(id: string, { conversations }: Stored): Conversation {
  const row = conversations.list().find((known) => known.id.startsWith(id));
  if (!row) throw new ToolError(`This project has no conversation ${id}. Search with query instead.`);
  return conversations.open(row);
}

function entryText(conversation: Conversation, id: string): string {
  for (const { id: entryId, message } of conversation.history('newest')) {
    if (String(entryId) !== id && !(message.role === 'tool' && message.callId === id)) continue;
    return message.role === 'assistant' ? searchableText(message) : textOf(message);
  }
  throw new ToolError(`Nothing in this conversation has the id ${id}. Search with query instead.`);
}

function search(conversation: Conversation, query: string): string[] {
  const hits: string[] = [];
  for (const { id, message, display } of conversation.history('newest')) {
    // Its own calls and results hold every query, and would crowd out what is looked for.
    const calls = message.role === 'assistant' ? toolCallsOf(message).map(unwrap) : [];
    if (display?.title.startsWith(TITLE) || calls.some(({ name }) => name === 'recall')) continue;
    const text = `${display?.title ?? ''}\n${searchableText(message)}`;
    if (text.toLowerCase().includes(query.toLowerCase()))
      hits.push(`id ${id} (${message.role}): ${excerptOf(text, query, MARGIN)}`);
    if (hits.length === MAX_HITS) break;
  }
  return hits;
}

function searchEarlier(query: string, { sessionId }: AgentScope, { conversations, database }: Stored): string[] {
  const others = conversations.list().filter(({ id }) => id !== sessionId);
  return searchConversations(database, others, query, MARGIN)
    .slice(0, MAX_HITS)
    .map(({ id, updatedAt, title, excerpt }) => `conversation ${id} (${localTime(updatedAt)}, "${title}"): ${excerpt}`);
}
