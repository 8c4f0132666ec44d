import { ProjectCheckpoints } from '@tongs/core/checkpoints';
import { Channel } from '@tongs/foundation/events';
import type { Workspace } from '@tongs/foundation/settings';
import { renderText } from '@tongs/prompt/texts';
import { wireGateway } from '../features/models/feature.ts';
import { type HostFacts, wireGuards } from '../features/permissions/feature.ts';
import { findPlugins } from '../features/plugins/plugins.ts';
import { wirePrompter } from '../features/prompts/feature.ts';
import { changeableFolders } from '../host/choices.ts';
import type { Basics, Services } from '../host/host.ts';
import type { AgentOptions } from '../options.ts';

export async function createServices(
  workspace: Workspace,
  options: AgentOptions,
  lifetime: AbortSignal,
  facts: HostFacts,
): Promise<Services> {
  const basics: Basics = {
    workspace,
    options,
    text: renderText,
    plugins: await findPlugins(workspace, options),
    extensions: [],
    spending: new Channel(),
    fileHooks: new Channel(),
    lifetime,
  };
  const guards = await wireGuards(basics, facts);
  return {
    ...basics,
    ...guards,
    ...wireGateway(basics, guards.secrets),
    prompter: await wirePrompter(basics, guards),
    checkpoints: new ProjectCheckpoints({
      ...workspace,
      addedFolders: () => changeableFolders(workspace, options),
      beforeRemoval: ({ root }) => Promise.all(basics.extensions.map((each) => each.beforeWorktreeRemoval?.(root))),
    }),
  };
}
