import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { codeOf, type HookContext, messageOf, type SlashResult, UserError } from '@tongs/foundation';
import { searchConversations } from '@tongs/foundation/search';
import type { ConversationRow, ConversationStore, Database } from '@tongs/foundation/storage';
import { toMarkdown } from './markdown.ts';
import { pickConversation } from './picker.ts';

/** By id, or by a picker of the other conversations that hold `query`. */
export async function chooseConversation(
  title: string,
  query: string,
  { conversations, database }: { conversations: ConversationStore; database: Database },
  { scope, signal }: HookContext,
): Promise<ConversationRow | undefined> {
  if (/^[0-9a-f]{8}-/.test(query)) return conversations.find(query);
  const others = conversations.listResumable().filter((row) => row.id !== scope.sessionId);
  const [named, ...alike] = query.length < 8 ? [] : others.filter((row) => row.id.startsWith(query));
  if (named && !alike.length) return named;
  const rows = query ? searchConversations(database, others, query) : others;
  if (!rows.length)
    throw new UserError(query ? `No other conversation holds "${query}".` : 'There is no other conversation.');
  if (!scope.attended) throw new UserError('Nobody can pick from a list here. Give an id from `tongs sessions`.');
  return pickConversation(title, rows, { tree: scope.tree, database, ask: scope.ask, signal });
}

export async function deleteConversation(
  row: ConversationRow,
  { conversations, home }: { conversations: ConversationStore; home: string },
  { scope, signal }: HookContext,
): Promise<SlashResult> {
  const choices = [
    { value: 'keep', label: 'Keep it' },
    { value: 'delete', label: 'Delete it for good' },
  ];
  const title = `Delete "${row.title ?? row.id}"?`;
  if (scope.attended && (await scope.ask({ kind: 'choice', title, choices }, signal)) !== 'delete') return undefined;
  conversations.delete(row.id, home);
  return { output: `Deleted ${row.id}.` };
}

export function exportConversation(file: string, { scope }: HookContext): SlashResult {
  const path = resolve(scope.cwd, file || `conversation-${scope.sessionId.slice(0, 8)}.md`);
  try {
    writeFileSync(path, toMarkdown(scope.conversation), { flag: 'wx' });
  } catch (error) {
    const cause = codeOf(error) === 'EEXIST' ? 'it exists already' : messageOf(error);
    throw new UserError(`Cannot write ${path}: ${cause}. Name another file: /export FILE`);
  }
  return { output: `Saved as \`${path}\`.` };
}
