import type { Feature } from '../host/host.ts';
import { commandHooks } from './command-hooks/feature.ts';
import { context } from './compressor/feature.ts';
import { conduct } from './conduct/feature.ts';
import { conversations } from './conversations/feature.ts';
import { externalAgents } from './external/feature.ts';
import { files } from './files/feature.ts';
import { interaction } from './interaction/feature.ts';
import { jobs } from './jobs/feature.ts';
import { lsp } from './lsp/feature.ts';
import { mcp } from './mcp/feature.ts';
import { memory } from './memory/feature.ts';
import { mentions } from './mentions/feature.ts';
import { models } from './models/feature.ts';
import { permissions } from './permissions/feature.ts';
import { plans } from './plans/feature.ts';
import { prompts } from './prompts/feature.ts';
import { repoMap } from './repo-map/feature.ts';
import { review } from './review/feature.ts';
import { sandbox } from './sandbox/feature.ts';
import { shell } from './shell/feature.ts';
import { skills } from './skills/feature.ts';
import { structuredOutput } from './structured-output/feature.ts';
import { subAgents } from './sub-agents/feature.ts';
import { undo } from './undo/feature.ts';
import { web } from './web/feature.ts';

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
  sandbox,
  undo,
  review,
  prompts,
  mentions,
  interaction,
  lsp,
  repoMap,
  plans,
  commandHooks,
  memory,
  jobs,
  conduct,
  context,
  structuredOutput,
  mcp,
  skills,
];
