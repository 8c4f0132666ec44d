import { findLibrary } from '@tongs/agent';
import { UserError } from '@tongs/foundation';
import { shownPath } from '@tongs/foundation/paths';
import { layoutId } from '@tongs/prompt/layouts';
import type { Command } from 'commander';
import { asListing, printListing } from './listing.ts';
import { inWorkspace } from './workspace.ts';

export function define(command: Command): void {
  asListing(command, ['tongs layouts', 'tongs layouts --trust --strict-layouts   # fail on a broken layout']).action(
    () =>
      inWorkspace(command, async (workspace, options) => {
        const library = await findLibrary(workspace, options);
        const rows = [];
        for (const { name, source, load } of library.layouts.values()) {
          const row = { name, id: layoutId(name), source };
          try {
            const { description = '', version, propsSchema = {}, warning } = await load();
            if (warning) library.warn(warning);
            rows.push({ ...row, description, version, propsSchema });
          } catch (error) {
            if (!(error instanceof UserError)) throw error;
            library.complain(error.message);
            rows.push({ ...row, description: '(broken)', propsSchema: {}, error: error.message });
          }
        }
        printListing(
          command,
          rows,
          {
            NAME: ({ name }) => name,
            SOURCE: ({ source }) => (source === 'built-in' ? source : shownPath(workspace.cwd, source)),
            DESCRIPTION: ({ description }) => description,
          },
          'No layouts.',
        );
      }),
  );
}
