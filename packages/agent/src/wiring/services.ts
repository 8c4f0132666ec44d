import type { Extension, Plugin, RenderText } from '@tongs/foundation';
import type { Workspace } from '@tongs/foundation/settings';
import { renderText } from '@tongs/prompt/texts';
import type { AgentOptions } from '../options.ts';
import { wireCheckpoints } from './checkpoints.ts';
import { wireGateway } from './models.ts';
import { wireGuards } from './permissions.ts';
import { findPlugins } from './plugins.ts';
import { wirePrompter } from './prompts.ts';

/** What every service is built from. */
export interface Basics {
  workspace: Workspace;
  options: AgentOptions;
  text: RenderText;
  plugins: Plugin[];
  /** Empty while the services are built. The features fill it. */
  extensions: Extension[];
  /** Fires when the agent closes. */
  lifetime: AbortSignal;
}

export type Services = Awaited<ReturnType<typeof createServices>>;

/** The parts that the loop and the pipeline cannot do without. */
export async function createServices(workspace: Workspace, options: AgentOptions, lifetime: AbortSignal) {
  const plugins = await findPlugins(workspace, options);
  const basics: Basics = { workspace, options, text: renderText, plugins, extensions: [], lifetime };
  const guards = await wireGuards(basics);
  return {
    ...basics,
    ...guards,
    gateway: wireGateway(basics, guards.secrets),
    prompter: await wirePrompter(basics, guards),
    checkpoints: wireCheckpoints(basics),
  };
}
