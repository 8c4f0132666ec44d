import type { Command } from 'commander';
import { defineRestore } from './changes.ts';

export function define(command: Command): void {
  defineRestore(command, 'undo')
    .argument('[path...]', 'only these files or folders; a later undo takes the rest')
    .option('--only-named', 'leave what changed during a command that did not name it')
    .option('--background', 'also revert what changed while only a background task ran');
}
