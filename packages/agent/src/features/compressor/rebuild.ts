import { relative } from 'node:path';
import { type AgentScope, type Message, type RenderText, type TextPart, textPart } from '@tongs/foundation';
import { messageTokens } from '@tongs/foundation/tokenizer';
import { openTodos } from '../conduct/todos.ts';
import { keptRequests } from './requests.ts';
import { carriedOver, pinsOf } from './state.ts';
import { recentTurns } from './tail.ts';

const TOKENS_PER_PATH = 12;

export interface RebuildParts {
  text: RenderText;
  /** Wraps text as the user's own words. */
  wrap(text: string, scope: AgentScope): Promise<string>;
  scrub(text: string, scope: AgentScope): string;
  /** The absolute paths that the conversation has changed. */
  changedFiles(scope: AgentScope): string[] | Promise<string[]>;
}

export interface Rebuilt {
  messages: Message[];
  requests: string[];
  tokens: number;
}

export function summaryPart(summary: string, scope: AgentScope, { text, scrub }: RebuildParts): TextPart {
  return textPart(text('compressor/summary', { summary: scrub(summary, scope) }));
}

/**
 * The history that replaces the present one. What must not be forgotten is put there by this code,
 * whatever the summary says. `room` is the tokens that messages may take; `tight` keeps no turn that it need not.
 */
export async function rebuild(
  scope: AgentScope,
  { summary, covered, room, tight }: { summary: string; covered: number; room: number; tight: boolean },
  parts: RebuildParts,
): Promise<Rebuilt> {
  const { text, wrap, scrub } = parts;
  const { conversation, cwd } = scope;
  const { family } = scope.model;
  const tokensOf = (messages: readonly Message[]): number =>
    messages.reduce((sum, message) => sum + messageTokens(message, family), 0);

  const recent = tight ? 0 : Math.min(30_000, room / 4, tokensOf(conversation.messages) / 4);
  const tail = recentTurns(conversation.messages, { covered, recent, unseen: tight ? 0 : room / 4 }, family, text);
  const dropped = conversation.messages.slice(0, conversation.messages.length - tail.length);
  const typed = dropped.flatMap((message) => (message.role === 'user' ? (message.typed ?? []) : []));
  const requests = keptRequests(
    [...(carriedOver(conversation)?.requests ?? []), ...typed],
    Math.min(20_000, room / 8),
    family,
  );

  const changed = (await parts.changedFiles(scope)).map((path) => relative(cwd, path));
  const files = changed.slice(-Math.ceil(room / 10 / TOKENS_PER_PATH));
  const facts = text('compressor/facts', {
    todos: openTodos(conversation),
    files,
    moreFiles: changed.length - files.length,
  });
  const words = text('compressor/requests', { requests, pins: pinsOf(conversation) });
  const content = [summaryPart(summary, scope, parts)];
  if (facts) content.push(textPart(scrub(facts, scope)));
  if (words) content.push(textPart(await wrap(words, scope)));

  const messages: Message[] = [{ role: 'user', content }, ...tail];
  return { messages, requests, tokens: tokensOf(messages) };
}
