import type { Command } from 'commander';

interface Subcommand {
  name: string;
  summary: string;
  load(): Promise<{ define(command: Command, wholeProgram: () => Promise<Command>): void }>;
}

/** Only the one that is called gets loaded. */
export const SUBCOMMANDS: Subcommand[] = [
  { name: 'undo', summary: 'revert all that the last request changed', load: () => import('./undo.ts') },
  { name: 'redo', summary: 'reverse the last undo', load: () => import('./redo.ts') },
  { name: 'diff', summary: 'show all that the last request changed', load: () => import('./diff.ts') },
  { name: 'sessions', summary: 'list conversations, or search them by content', load: () => import('./sessions.ts') },
  { name: 'plan', summary: 'plan a large task, approve it, and run it in parallel', load: () => import('./plan.ts') },
  { name: 'prompt', summary: 'print exactly what would be sent, and send nothing', load: () => import('./prompt.ts') },
  { name: 'map', summary: 'print a map of the code, or the outline of a file', load: () => import('./map.ts') },
  { name: 'agents', summary: 'list the agents', load: () => import('./agents.ts') },
  { name: 'layouts', summary: 'list and check the prompt layouts', load: () => import('./layouts.ts') },
  { name: 'skills', summary: 'list the skills and custom commands', load: () => import('./skills.ts') },
  { name: 'plugins', summary: 'list, add and remove plugins', load: () => import('./plugins.ts') },
  { name: 'models', summary: 'list the models, with their windows and prices', load: () => import('./models.ts') },
  { name: 'usage', summary: 'show tokens and cost by day, model or conversation', load: () => import('./usage.ts') },
  { name: 'audit', summary: 'list every tool call and who allowed it', load: () => import('./audit.ts') },
  { name: 'mcp', summary: 'list, add and remove MCP servers, and sign in to them', load: () => import('./mcp.ts') },
  { name: 'acp', summary: 'serve an editor over the Agent Client Protocol', load: () => import('./acp.ts') },
  { name: 'doctor', summary: 'check the set-up, and give the cure for each fault', load: () => import('./doctor.ts') },
  {
    name: 'demo',
    summary: 'replay a scripted fix in a scratch project; needs no key',
    load: () => import('./demo.ts'),
  },
  { name: 'schema', summary: 'print the JSON schema of the settings', load: () => import('./schema.ts') },
  { name: 'completion', summary: 'print the completions for bash, zsh or fish', load: () => import('./completion.ts') },
];
