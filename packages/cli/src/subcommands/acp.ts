import type { Command } from 'commander';
import type { Flags } from '../arguments/flags.ts';
import { agentOptions } from '../arguments/options.ts';
import { withExamples } from './listing.ts';

export function define(command: Command): void {
  withExamples(command, ['tongs acp', 'tongs acp --model openai/gpt-5 --permission-mode acceptEdits']).action(
    async () => {
      const { serveAcp } = await import('../acp/index.ts');
      await serveAcp(agentOptions(command.optsWithGlobals<Flags>()));
    },
  );
}
