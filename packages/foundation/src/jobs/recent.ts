// The end of a log, for a reader that has no use for the rest of it.
import type { LoggedMessage } from '../contracts/conversation.ts';
import type { Database } from '../storage/index.ts';

const BACKWARDS = `WITH RECURSIVE path (id, parent_id, count, is_message) AS (
    SELECT 0, ?, 0, 0
    UNION ALL SELECT e.id, e.parent_id, count + (kind = 'message'), kind = 'message'
    FROM path JOIN entries e ON e.id = path.parent_id WHERE count < ? AND e.id > ?)
  SELECT id, data, display FROM path JOIN entries USING (id) WHERE is_message ORDER BY id`;

/** Nothing for a conversation that has no message yet. */
export const headOf = (database: Database, conversationId: string): number | undefined =>
  database.get<{ head: number }>('SELECT head_id AS head FROM conversations WHERE id = ?', conversationId)?.head;

/** The last `count` messages up to the entry `head`, and after the entry `after`. */
export const recentMessages = (database: Database, head: number, count: number, after = 0): LoggedMessage[] =>
  database
    .all<{ id: number; data: string; display: string | null }>(BACKWARDS, head, count, after)
    .map(({ id, data, display }) => ({
      id,
      message: JSON.parse(data).message,
      display: (display && JSON.parse(display)) || undefined,
    }));
