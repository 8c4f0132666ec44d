import type { Asking } from '@tongs/foundation';
import {
  type Conversation,
  type HookPoints,
  InOtherWorktree,
  type SlashCommand,
  UsageError,
  UserError,
} from '@tongs/foundation';
import type { Workspace } from '@tongs/foundation/settings';
import type { ConversationRow } from '@tongs/foundation/storage';
import type { Feature, Host } from '../../host/host.ts';
import type { AgentOptions } from '../../options.ts';

export interface Opening {
  conversation: Conversation;
  source: HookPoints['onOpen']['source'];
}

export async function firstConversation(workspace: Workspace, options: AgentOptions, asking: Asking): Promise<Opening> {
  const { conversations, tree } = workspace;
  const find = async (resume: string): Promise<ConversationRow | undefined> => {
    if (resume !== 'pick') return conversations.find(resume === 'latest' ? undefined : resume);
    const rows = conversations.listResumable();
    // With none to pick from, `find` gives the error.
    if (!rows.length) return conversations.find();
    const { pickConversation } = await import('./picker.ts');
    return pickConversation('Resume a conversation', rows, { tree, database: workspace.database, ...asking });
  };
  const row = options.resume === undefined ? undefined : await find(options.resume);
  const { conversationId: id, forkSession, sessionPersistence = true } = options;
  if (row && !forkSession && sessionPersistence) return reopen(row, workspace);
  if (id && conversations.has(id)) throw new UsageError(`The conversation ${id} exists. Go on with it: --resume ${id}`);
  const fresh = sessionPersistence ? conversations.create(undefined, id) : conversations.createUnlisted(id);
  return row
    ? { conversation: conversations.fork(row, fresh), source: 'fork' }
    : { conversation: fresh, source: 'startup' };
}

function reopen(row: ConversationRow, { conversations, warn, tree }: Workspace): Opening {
  if (row.inWorktree && row.treeId !== tree.id) throw new InOtherWorktree(row);
  const conversation = conversations.claim(row.id);
  if (conversation) return { conversation, source: 'resume' };
  warn(`Conversation ${row.id} is open in another tongs, so this one goes on in a fork of it.`);
  return { conversation: conversations.fork(row), source: 'fork' };
}

function slashCommands({ workspace, options, main, open, checkpoints }: Host): SlashCommand[] {
  const { conversations } = workspace;
  const load = () => import('./commands.ts');
  const current = (): ConversationRow => {
    if (main.conversation.head === undefined) throw new UserError('This conversation is still empty.');
    return conversations.find(main.sessionId);
  };
  return [
    {
      name: 'clear',
      description: 'Start a new conversation',
      run: async () =>
        void (await open(
          options.sessionPersistence === false ? conversations.createUnlisted() : conversations.create(),
          'clear',
        )),
    },
    {
      name: 'resume',
      description: 'Go on with another conversation, found by its content or id',
      argumentHint: '[text]',
      async run(query, context) {
        const row = await (await load()).chooseConversation('Resume a conversation', query, workspace, context);
        if (!row || row.id === main.sessionId) return undefined;
        const { conversation, source } = reopen(row, workspace);
        await open(conversation, source);
        return undefined;
      },
    },
    {
      name: 'fork',
      description: 'Go on in a copy of this conversation',
      async run() {
        const original = current();
        await open(conversations.fork(original), 'fork');
        return { output: `This is now a fork. The original: \`tongs -r ${original.id}\`` };
      },
    },
    {
      name: 'rename',
      description: 'Give this conversation a title',
      argumentHint: '<title>',
      immediate: true,
      run(title) {
        conversations.rename(current().id, title);
        return { output: 'Renamed.' };
      },
    },
    {
      name: 'export',
      description: 'Save this conversation as Markdown',
      argumentHint: '[file]',
      immediate: true,
      run: async (file, context) => (await load()).exportConversation(file, context),
    },
    {
      name: 'delete',
      description: 'Delete another conversation',
      argumentHint: '[text]',
      async run(query, context) {
        const { chooseConversation, deleteConversation } = await load();
        const row = await chooseConversation('Delete a conversation', query, workspace, context);
        const deleted = row && (await deleteConversation(row, workspace, context));
        if (!deleted) return undefined;
        const recorder = await checkpoints.recorder();
        const kept = await (await import('@tongs/core/worktrees')).dropWorktreesOf(recorder.setting, row.id);
        for (const text of kept) workspace.warn(text);
        await recorder.dropDeleted(row.root, context.signal);
        return deleted;
      },
    },
  ];
}

export const conversations: Feature = (host) => {
  let { name } = host.options;
  // A conversation has a row to name only from its first message on.
  const beforeTurn = (): undefined => {
    if (name?.trim()) host.workspace.conversations.rename(host.main.sessionId, name);
    name = undefined;
  };
  return { slashCommands: () => slashCommands(host), hooks: name ? [{ name: 'title', beforeTurn }] : [] };
};
