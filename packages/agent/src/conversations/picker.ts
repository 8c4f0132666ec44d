import type { Ask } from '@tongs/foundation';
import type { ConversationRow } from '@tongs/foundation/storage';

/** Local time, to the minute. */
export function timeOf(milliseconds: number): string {
  const offset = new Date(milliseconds).getTimezoneOffset() * 60_000;
  return new Date(milliseconds - offset).toISOString().slice(0, 16).replace('T', ' ');
}

export async function pickConversation(
  title: string,
  rows: (ConversationRow & { excerpt?: string })[],
  { root, ask, signal }: { root: string; ask: Ask; signal: AbortSignal },
): Promise<ConversationRow | undefined> {
  const choices = rows.map(({ id, title: label, updatedAt, project, excerpt }) => ({
    value: id,
    label: label ?? id,
    detail: [timeOf(updatedAt), project !== root && `was in ${project}`, excerpt].filter(Boolean).join(' · '),
  }));
  const picked = await ask({ kind: 'choice', title, choices, filterable: true }, signal);
  return rows.find((row) => row.id === picked);
}
