import type { Ask } from '@tongs/foundation';
import type { ConversationRow } from '@tongs/foundation/storage';
import { localTime } from '@tongs/foundation/text';

export async function pickConversation(
  title: string,
  rows: (ConversationRow & { excerpt?: string })[],
  { root, ask, signal }: { root: string; ask: Ask; signal: AbortSignal },
): Promise<ConversationRow | undefined> {
  const choices = rows.map(({ id, title: label, updatedAt, project, excerpt }) => ({
    value: id,
    label: label ?? id,
    detail: [localTime(updatedAt), project !== root && `was in ${project}`, excerpt].filter(Boolean).join(' · '),
  }));
  const picked = await ask({ kind: 'choice', title, choices, filterable: true }, signal);
  return rows.find((row) => row.id === picked);
}
