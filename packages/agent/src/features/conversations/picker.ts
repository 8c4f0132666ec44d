import type { Asking, Tree } from '@tongs/foundation';
import type { ConversationRow } from '@tongs/foundation/storage';
import { localTime } from '@tongs/foundation/text';

export async function pickConversation(
  title: string,
  rows: (ConversationRow & { excerpt?: string })[],
  { tree, ask, signal }: Asking & { tree: Tree },
): Promise<ConversationRow | undefined> {
  const choices = rows.map(({ id, title: label, updatedAt, root, excerpt }) => ({
    value: id,
    label: label ?? id,
    detail: [localTime(updatedAt), root !== tree.root && `was in ${root}`, excerpt].filter(Boolean).join(' · '),
  }));
  const picked = await ask({ kind: 'choice', title, choices, filterable: true }, signal);
  return rows.find((row) => row.id === picked);
}
