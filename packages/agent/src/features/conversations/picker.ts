import type { Asking, Tree } from '@tongs/foundation';
import { statesByConversation } from '@tongs/foundation/jobs';
import type { ConversationRow, Database } from '@tongs/foundation/storage';
import { localTime } from '@tongs/foundation/text';

export async function pickConversation(
  title: string,
  rows: (ConversationRow & { excerpt?: string })[],
  { tree, database, ask, signal }: Asking & { tree: Tree; database: Database },
): Promise<ConversationRow | undefined> {
  const stateOf = statesByConversation(database);
  const choices = rows.map((row) => {
    const elsewhere = row.root !== tree.root && !row.inWorktree && `was in ${row.root}`;
    const facts = [localTime(row.updatedAt), row.branch, stateOf(row), elsewhere, row.excerpt];
    return { value: row.id, label: row.title ?? row.id, detail: facts.filter(Boolean).join(' · ') };
  });
  const picked = await ask({ kind: 'choice', title, choices, filterable: true }, signal);
  return rows.find((row) => row.id === picked);
}
