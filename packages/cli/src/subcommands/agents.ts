import { findLibrary } from '@tongs/agent';
import { shownPath } from '@tongs/foundation/paths';
import type { Command } from 'commander';
import { asListing, printListing } from './listing.ts';
import { inWorkspace } from './workspace.ts';

const DESCRIPTION_LENGTH = 80;

export function define(command: Command): void {
  asListing(command, ['tongs agents', 'tongs agents --trust --json']).action(() =>
    inWorkspace(command, async (workspace, options) =>
      printListing(
        command,
        (await findLibrary(workspace, options)).agents,
        {
          ID: ({ id }) => id,
          LAYOUT: ({ layout }) => layout?.id ?? 'default',
          MODEL: ({ model, provider }) => model ?? provider ?? '-',
          SOURCE: ({ source }) => (source === 'built-in' ? source : shownPath(workspace.cwd, source)),
          DESCRIPTION: ({ id, name, description }) =>
            (description || (name === id ? '' : name)).slice(0, DESCRIPTION_LENGTH),
        },
        'No agents.',
      ),
    ),
  );
}
