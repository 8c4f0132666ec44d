import { type Command, Option } from 'commander';
import { jobNamed } from '../jobs/adopt.ts';
import { attach } from '../jobs/attach.ts';
import { openJobHome } from '../jobs/home.ts';
import { withExamples } from './listing.ts';

export function define(command: Command): void {
  withExamples(command, ['tongs attach 3f2a91c4'])
    .argument('<id>', "the job's id or its beginning, or its worktree's name")
    .addOption(new Option('--answer', 'leave once its questions are answered').hideHelp())
    .action(async (id: string, { answer }: { answer?: boolean }) => {
      const home = openJobHome();
      await attach(home, await jobNamed(home, id), { toAnswer: answer });
    });
}
