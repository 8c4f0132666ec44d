import type { Command } from 'commander';
import { defineRestore } from './changes.ts';

export function define(command: Command): void {
  defineRestore(command, 'undo').option('--background', 'also revert what changed while only a background task ran');
}
