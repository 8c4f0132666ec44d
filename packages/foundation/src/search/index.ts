import { type Message, textOf, toolCallsOf } from '../contracts/message.ts';
import type { ConversationRow, Database } from '../storage/index.ts';

const INDEX_BATCH = 500;
const EXCERPT_MARGIN = 40;

/** These scripts put no spaces between words, so each character is indexed as one, and a word is found as a phrase. */
const spaced = (text: string): string => text.replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, ' $& ');

export type SearchHit = ConversationRow & { excerpt: string };

/** What a search looks at: the person's own words, replies, calls and their results. */
export function searchableText(message: Message): string {
  if (message.role === 'user') return message.typed ?? '';
  const inputs = message.role === 'assistant' ? toolCallsOf(message).flatMap((call) => Object.values(call.input)) : [];
  return [textOf(message), ...inputs.filter((value) => typeof value === 'string')].join('\n');
}

/** The text around the first place that holds `query`, or else its first word, on one line. */
export function excerptOf(text: string, query: string, margin = EXCERPT_MARGIN): string {
  const find = (words: string): number => text.toLowerCase().indexOf(words.toLowerCase());
  const at = Math.max(0, find(query) < 0 ? find(query.match(/[\p{L}\p{N}]+/u)?.[0] ?? '') : find(query));
  return text
    .slice(Math.max(0, at - margin), at + query.length + margin)
    .replace(/\s+/g, ' ')
    .trim()
    .toWellFormed();
}

/** Those of `rows` whose title holds the query, or that have a message with all of its words. */
export function searchConversations(
  database: Database,
  rows: ConversationRow[],
  query: string,
  margin?: number,
): SearchHit[] {
  for (const row of rows) index(database, row);
  // Quoted, each word is text and never FTS5 syntax.
  const words = query.split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word));
  const match = words.map((word) => `"${spaced(word).replaceAll('"', '""')}"*`).join(' ');
  const found = match
    ? database.all<{ id: string; entryId: number }>(
        `SELECT conversation_id AS id, min(entries.id) AS entryId
         FROM entry_words JOIN entries ON entries.id = entry_words.rowid
         WHERE entry_words MATCH ? GROUP BY conversation_id`,
        match,
      )
    : [];
  const firstHits = new Map(found.map(({ id, entryId }) => [id, entryId]));
  return rows.flatMap((row) => {
    const entry = database.get<{ data: string }>(
      'SELECT data FROM entries WHERE id = ?',
      firstHits.get(row.id) ?? null,
    );
    if (entry) return { ...row, excerpt: excerptOf(searchableText(JSON.parse(entry.data).message), query, margin) };
    return row.title?.toLowerCase().includes(query.toLowerCase()) ? { ...row, excerpt: row.title } : [];
  });
}

/** The index catches up when it is searched, so that no turn pays for it. Batches keep the write lock short. */
function index(database: Database, { id, head }: ConversationRow): void {
  const indexed = (): number =>
    database.get<{ id: number }>('SELECT indexed_id AS id FROM conversations WHERE id = ?', id)?.id ?? head;
  while (indexed() < head) {
    database.transaction(() => {
      const entries = database.all<{ id: number; data: string }>(
        "SELECT id, data FROM entries WHERE conversation_id = ? AND id > ? AND kind = 'message' ORDER BY id LIMIT ?",
        id,
        indexed(),
        INDEX_BATCH,
      );
      for (const entry of entries) {
        const text = searchableText(JSON.parse(entry.data).message);
        database.run('INSERT INTO entry_words (rowid, text) VALUES (?, ?)', BigInt(entry.id), spaced(text));
      }
      const last = entries.at(-1)?.id ?? 0;
      const reached = entries.length < INDEX_BATCH ? Math.max(head, last) : last;
      database.run('UPDATE conversations SET indexed_id = max(indexed_id, ?) WHERE id = ?', reached, id);
    });
  }
}
