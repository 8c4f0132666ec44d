import type { Command } from 'commander';
import { asListing, printListing } from './listing.ts';
import { inWorkspace } from './workspace.ts';

export function define(command: Command): void {
  asListing(command, ['tongs sessions']).action(() =>
    inWorkspace(command, ({ conversations }) =>
      printListing(
        command,
        conversations.list(),
        { ID: (row) => row.id, TITLE: (row) => row.title ?? '' },
        'No conversations yet.',
      ),
    ),
  );
}
