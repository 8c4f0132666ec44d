import type { Command } from 'commander';
import type { Flags } from '../arguments/flags.ts';

interface Subcommand {
  name: string;
  summary: string;
  /** The shared flags that apply, beside `--trust` and `--debug`. Absent if it sets up an agent, and so takes all. */
  takes?: (keyof Flags)[];
  load(): Promise<{ define(command: Command, wholeProgram: () => Promise<Command>): void }>;
}

/** Only the one that is called gets loaded. */
export const SUBCOMMANDS: Subcommand[] = [
  {
    name: 'undo',
    summary: 'revert all that the last request changed',
    takes: ['continue', 'resume'],
    load: () => import('./undo.ts'),
  },
  { name: 'redo', summary: 'reverse the last undo', takes: ['continue', 'resume'], load: () => import('./redo.ts') },
  {
    name: 'diff',
    summary: 'show all that the last request changed',
    takes: ['continue', 'resume'],
    load: () => import('./diff.ts'),
  },
  {
    name: 'sessions',
    summary: 'list conversations, or search them by content',
    takes: [],
    load: () => import('./sessions.ts'),
  },
  {
    name: 'export',
    summary: 'print a conversation as Markdown or as a trajectory',
    takes: [],
    load: () => import('./export.ts'),
  },
  { name: 'jobs', summary: 'list the jobs, and wait for, stop, merge or drop one', load: () => import('./jobs.ts') },
  { name: 'attach', summary: 'show a job, and work with it', takes: [], load: () => import('./attach.ts') },
  { name: 'plan', summary: 'plan a large task, approve it, and run it in parallel', load: () => import('./plan.ts') },
  { name: 'prompt', summary: 'print exactly what would be sent, and send nothing', load: () => import('./prompt.ts') },
  {
    name: 'map',
    summary: 'print a map of the code, or the outline of a file',
    takes: ['allowedTools', 'disallowedTools', 'addDir'],
    load: () => import('./map.ts'),
  },
  {
    name: 'agents',
    summary: 'list the agents',
    takes: ['pluginDir', 'strictLayouts'],
    load: () => import('./agents.ts'),
  },
  {
    name: 'layouts',
    summary: 'list and check the prompt layouts',
    takes: ['pluginDir', 'strictLayouts'],
    load: () => import('./layouts.ts'),
  },
  {
    name: 'skills',
    summary: 'list the skills and custom commands',
    takes: ['pluginDir'],
    load: () => import('./skills.ts'),
  },
  {
    name: 'plugins',
    summary: 'list, add and remove plugins',
    takes: ['pluginDir'],
    load: () => import('./plugins.ts'),
  },
  {
    name: 'models',
    summary: 'list the models, with their windows and prices',
    takes: [],
    load: () => import('./models.ts'),
  },
  {
    name: 'usage',
    summary: 'show tokens and cost by day, model or conversation',
    takes: [],
    load: () => import('./usage.ts'),
  },
  {
    name: 'audit',
    summary: 'list every tool call and who allowed it',
    takes: ['resume'],
    load: () => import('./audit.ts'),
  },
  {
    name: 'mcp',
    summary: 'list, add and remove MCP servers, and sign in to them',
    takes: ['pluginDir', 'mcpConfig'],
    load: () => import('./mcp.ts'),
  },
  { name: 'acp', summary: 'serve an editor over the Agent Client Protocol', load: () => import('./acp.ts') },
  { name: 'doctor', summary: 'check the set-up, and give the cure for each fault', load: () => import('./doctor.ts') },
  {
    name: 'demo',
    summary: 'replay a scripted fix in a scratch project; needs no key',
    takes: [],
    load: () => import('./demo.ts'),
  },
  { name: 'schema', summary: 'print the JSON schema of the settings', takes: [], load: () => import('./schema.ts') },
  {
    name: 'completion',
    summary: 'print the completions for bash, zsh or fish',
    takes: [],
    load: () => import('./completion.ts'),
  },
];
