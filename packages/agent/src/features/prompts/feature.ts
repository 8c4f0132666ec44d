import { type AgentDefinition, externalKind, type HookContext, type Plugin, type SlashResult } from '@tongs/foundation';
import type { Workspace } from '@tongs/foundation/settings';
import { LayoutPrompter, Library } from '@tongs/prompt/prompter';
import { chosenMode } from '../../host/choices.ts';
import type { Basics, Feature, Guards, Host } from '../../host/host.ts';
import type { AgentOptions } from '../../options.ts';
import { modelIfExternal } from '../external/model.ts';
import { findPlugins } from '../plugins/plugins.ts';

function openLibrary(workspace: Workspace, options: AgentOptions, plugins: Plugin[]): Promise<Library> {
  const { agents: givenAgents, strictLayouts: strict = false } = options;
  return Library.open({ places: workspace, plugins, givenAgents, strict, warn: workspace.warn });
}

/** The agents and layouts that a run with these options would have. */
export async function findLibrary(workspace: Workspace, options: AgentOptions): Promise<Library> {
  return openLibrary(workspace, options, await findPlugins(workspace, options));
}

export async function wirePrompter(basics: Basics, { permissions, secrets }: Guards): Promise<LayoutPrompter> {
  const { workspace, options, plugins, extensions } = basics;
  // The conversation stores it.
  const [system, append] = [options.systemPrompt || undefined, options.appendSystemPrompt].map(
    (text) => text && secrets.mask(text),
  );
  return new LayoutPrompter({
    library: await openLibrary(workspace, options, plugins),
    choices: { agent: options.agent, layout: options.layout, system, append },
    mayRead: (path, scope, approvedFolder) => permissions.mayRead(path, scope, approvedFolder),
    extraContext: async () =>
      Object.assign({}, ...(await Promise.all(extensions.map((extension) => extension.promptContext?.())))),
  });
}

export const prompts: Feature = async (host) => {
  const { prompter, main } = host;
  // A broken layout stops the start, before anything is typed.
  await prompter.layout(main);
  let hasOpened = false;
  const onOpen = async (): Promise<undefined> => {
    const agent = hasOpened ? prompter.agentOf(main.conversation) : undefined;
    hasOpened = true;
    if (agent && agent !== main.definition) await switchAgent(host, agent);
    prompter.remember(main);
  };
  return {
    hooks: [{ name: 'agent', onOpen }, prompter.instructions.hook],
    slashCommands: () => [
      {
        name: 'agent',
        description: 'Hand the conversation to another agent',
        argumentHint: '[id]',
        run: (name, context) => agentCommand(host, name, context),
      },
    ],
  };
};

async function agentCommand(host: Host, name: string, { scope, signal }: HookContext): Promise<SlashResult> {
  const { library } = host.prompter;
  const initial = scope.definition.id;
  const choices = library.agents.map(({ id, description }) => ({ value: id, label: id, detail: description }));
  if (!name && !scope.attended) {
    const lines = choices.map(
      ({ value, detail }) => `- \`${value}\`${value === initial ? ' (current)' : ''} ${detail}`,
    );
    return { output: lines.join('\n') };
  }
  const wanted =
    name || (await scope.ask({ kind: 'choice', title: 'Agent', choices, initial, filterable: true }, signal));
  if (!wanted) return undefined;
  await switchAgent(host, library.agent(wanted));
  return { output: `The agent is now \`${scope.definition.id}\`, with ${scope.model.name} in ${scope.mode} mode.` };
}

/** Nothing changes unless the agent's layout and model can be had. */
async function switchAgent(
  { main, prompter, gateway, options, workspace }: Host,
  agent: AgentDefinition,
): Promise<void> {
  const previous = main.definition;
  await prompter.layout(main, agent);
  // The model and the mode that an agent brought leave with it.
  if ([agent, previous].some((one) => one.model || externalKind(one))) {
    main.setModel(modelIfExternal(agent) ?? (await gateway.resolve(agent.model ?? options.model)));
  }
  if (agent.permissionMode || previous.permissionMode) {
    main.setMode(agent.permissionMode ?? chosenMode(workspace, options));
  }
  main.definition = agent;
  prompter.remember(main);
}
