import { toAtif, toMarkdown } from '@tongs/agent/conversations';
import { type Command, Option } from 'commander';
import { print, printJson } from '../terminal/print.ts';
import { withExamples } from './listing.ts';
import { inWorkspace } from './workspace.ts';

export function define(command: Command): void {
  withExamples(command, ['tongs export > conversation.md', 'tongs export 3f2a91c4 --format atif > trajectory.json'])
    .argument('[id]', "the conversation (default: this project's latest)")
    .addOption(
      new Option('--format <format>', "Markdown, or Harbor's trajectory format")
        .choices(['markdown', 'atif'])
        .default('markdown'),
    )
    .action((id: string | undefined, { format }: { format: string }) =>
      inWorkspace(command, async (workspace) => {
        const row = workspace.conversations.find(id);
        if (format === 'atif') printJson(toAtif(row, workspace));
        else print(toMarkdown(workspace.conversations.open(row)).trimEnd());
      }),
    );
}
