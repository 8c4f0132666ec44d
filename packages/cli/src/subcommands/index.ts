import type { Command } from 'commander';

interface Subcommand {
  name: string;
  summary: string;
  load(): Promise<{ define(command: Command): void }>;
}

/** Only the one that is called gets loaded. */
export const SUBCOMMANDS: Subcommand[] = [
  { name: 'sessions', summary: 'list conversations, or search them by content', load: () => import('./sessions.ts') },
];
