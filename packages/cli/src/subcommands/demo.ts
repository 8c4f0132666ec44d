import type { Command } from 'commander';
import type { Flags } from '../arguments/flags.ts';
import { runDemo } from '../demo/index.ts';
import { withExamples } from './listing.ts';

export function define(command: Command): void {
  withExamples(command, ['tongs demo', 'tongs demo | less   # as plain text, with the answers scripted too']).action(
    () => runDemo(command.optsWithGlobals<Flags>()),
  );
}
