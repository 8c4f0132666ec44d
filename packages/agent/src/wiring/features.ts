import { undo } from './checkpoints.ts';
import { commandHooks } from './command-hooks.ts';
import { conduct } from './conduct.ts';
import { context } from './context.ts';
import { conversations } from './conversations.ts';
import { externalAgents } from './external.ts';
import { files } from './files.ts';
import type { Feature } from './host.ts';
import { interaction } from './interaction.ts';
import { lsp } from './lsp.ts';
import { mcp } from './mcp.ts';
import { mentions } from './mentions.ts';
import { models } from './models.ts';
import { permissions } from './permissions.ts';
import { plans } from './plans.ts';
import { prompts } from './prompts.ts';
import { repoMap } from './repo-map.ts';
import { shell } from './shell.ts';
import { skills } from './skills.ts';
import { subAgents } from './sub-agents.ts';
import { web } from './web.ts';

/** Tools are listed and hooks run in this order. Skills come last, so that none hides a built-in command. */
export const FEATURES: Feature[] = [
  shell,
  files,
  web,
  subAgents,
  externalAgents,
  conversations,
  models,
  permissions,
  undo,
  prompts,
  mentions,
  interaction,
  lsp,
  repoMap,
  plans,
  commandHooks,
  conduct,
  context,
  mcp,
  skills,
];
