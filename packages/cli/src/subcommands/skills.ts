import { findPlugins } from '@tongs/agent';
import { SkillCatalog, summaryOf } from '@tongs/core/skills';
import type { Command } from 'commander';
import { asListing, printListing } from './listing.ts';
import { inWorkspace } from './workspace.ts';

const DESCRIPTION_WIDTH = 80;

export function define(command: Command): void {
  const examples = ['tongs skills', 'tongs skills --trust --json', 'tongs skills --plugin-dir ../my-plugin'];
  asListing(command, examples).action(() =>
    inWorkspace(command, async (workspace, options) => {
      const rows = new SkillCatalog(workspace, await findPlugins(workspace, options))
        .all()
        .map(({ name, description, argumentHint, source, path, allowedTools, userInvocable, modelInvocable }) => ({
          name,
          description,
          argumentHint,
          source,
          path,
          allowedTools,
          userInvocable,
          modelInvocable,
        }))
        .sort((a, b) => (a.name < b.name ? -1 : 1));
      printListing(
        command,
        rows,
        {
          NAME: (row) => row.name,
          FROM: (row) => row.source,
          DESCRIPTION: (row) => summaryOf(row, DESCRIPTION_WIDTH).description,
        },
        'No skills.',
      );
    }),
  );
}
