import type { Conversation, HookPoints } from '@tongs/foundation';
import type { Workspace } from '@tongs/foundation/settings';
import type { AgentOptions } from '../options.ts';
import type { Feature } from './host.ts';
import type { Asking } from './workspace.ts';

export async function firstConversation(
  { conversations }: Workspace,
  { resume }: AgentOptions,
  _asking: Asking,
): Promise<{ conversation: Conversation; source: HookPoints['onOpen']['source'] }> {
  if (!resume) return { conversation: conversations.create(), source: 'startup' };
  const row = conversations.find(resume === 'latest' ? undefined : resume);
  return { conversation: conversations.claim(row.id) ?? conversations.fork(row), source: 'resume' };
}

export const conversations: Feature = (host) => ({
  slashCommands: () => [
    {
      name: 'clear',
      description: 'Start a new conversation',
      run: async () => void (await host.open(host.workspace.conversations.create(), 'clear')),
    },
  ],
});
