import { toMarkdown } from '@tongs/agent/conversations';
import { ProjectCheckpoints } from '@tongs/core/checkpoints';
import { type Tree, UsageError } from '@tongs/foundation';
import { statesByConversation } from '@tongs/foundation/jobs';
import { searchConversations } from '@tongs/foundation/search';
import type { Workspace } from '@tongs/foundation/settings';
import type { ConversationRow } from '@tongs/foundation/storage';
import { localTime, truncated } from '@tongs/foundation/text';
import { type Command, Option } from 'commander';
import { print } from '../terminal/print.ts';
import { asListing, printListing } from './listing.ts';
import { inWorkspace } from './workspace.ts';

interface Flags {
  all?: boolean;
  json?: boolean;
  export?: string;
  rename?: string;
  delete?: string;
}

export function define(command: Command): void {
  asListing(command, [
    'tongs sessions',
    'tongs sessions ECONNRESET --all',
    'tongs sessions --rename 3f2a91c4 "Flaky login test"',
  ])
    .argument('[text...]', 'words to search for, or with --rename the new title')
    .option('--all', 'include other projects')
    .addOption(new Option('--export <id>', 'the same as `tongs export`').hideHelp().conflicts(['rename', 'delete']))
    .addOption(new Option('--rename <id>', 'give a conversation a title').conflicts('delete'))
    .option('--delete <id>', 'delete a conversation for good')
    .action((words: string[], flags: Flags) =>
      inWorkspace(command, async (workspace) => {
        const { conversations } = workspace;
        const text = words.join(' ');
        if (text && (flags.export ?? flags.delete)) throw new UsageError(`Unexpected words: ${text}`);
        if (flags.export) print(toMarkdown(conversations.open(conversations.find(flags.export))).trimEnd());
        else if (flags.rename) conversations.rename(conversations.find(flags.rename).id, text);
        else if (flags.delete) await remove(conversations.find(flags.delete), workspace);
        else list(command, text, flags, workspace);
      }),
    );
}

async function remove({ id, root }: ConversationRow, workspace: Workspace): Promise<void> {
  workspace.conversations.delete(id, workspace.home);
  const beforeRemoval = async (tree: Tree): Promise<void> =>
    (await import('@tongs/agent/hooks')).beforeWorktreeRemoval(tree, id, {}, workspace.warn);
  const { dropWorktreesOf } = await import('@tongs/core/worktrees');
  for (const text of await dropWorktreesOf({ ...workspace, beforeRemoval }, id)) workspace.warn(text);
  await (await new ProjectCheckpoints(workspace).recorder()).dropDeleted(root, new AbortController().signal);
}

function list(command: Command, query: string, flags: Flags, { conversations, database, tree }: Workspace): void {
  const known = flags.all ? conversations.listEverywhere() : conversations.listResumable();
  const found: (ConversationRow & { excerpt?: string })[] = query ? searchConversations(database, known, query) : known;
  const stateOf = statesByConversation(database);
  const rows = found.map((row) => {
    const { id, title, project, branch, updatedAt, excerpt } = row;
    return { id, title, project, branch, state: stateOf(row), updatedAt: new Date(updatedAt).toISOString(), excerpt };
  });
  type Row = (typeof rows)[number];
  const columns = {
    ID: (row: Row) => row.id,
    UPDATED: (row: Row) => localTime(Date.parse(row.updatedAt)),
    ...(rows.some((row) => row.project !== tree.project) && { PROJECT: (row: Row) => row.project }),
    ...(rows.some((row) => row.branch) && { BRANCH: (row: Row) => row.branch ?? '' }),
    ...(rows.some((row) => row.state) && { STATE: (row: Row) => row.state ?? '' }),
    TITLE: (row: Row) => truncated(row.title ?? '', 50),
    ...(query && { MATCH: (row: Row) => row.excerpt ?? '' }),
  };
  printListing(command, rows, columns, query ? `No conversation holds "${query}".` : 'No conversations yet.');
  if (rows[0] && !flags.json) print(`\nGo on with one: tongs --resume ${rows[0].id}`);
}
