import type { Command } from 'commander';
import { defineRestore } from './changes.ts';

export function define(command: Command): void {
  defineRestore(command, 'redo');
}
