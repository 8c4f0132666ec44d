import { MAIN_AGENT, UserError } from '@tongs/foundation';
import type { EventBus } from '@tongs/foundation/events';
import { disabledModes, type Workspace } from '@tongs/foundation/settings';
import { firstConversation, type Opening } from '../features/conversations/feature.ts';
import { firstModel } from '../features/first-run/first-model.ts';
import { FEATURES } from '../features/index.ts';
import { pluginExtensions } from '../features/plugins/plugins.ts';
import { chosenMode } from '../host/choices.ts';
import type { Host } from '../host/host.ts';
import type { Steering } from '../loop/steering.ts';
import type { AgentOptions } from '../options.ts';
import type { Questions } from '../thread/questions.ts';
import { Thread } from '../thread/thread.ts';
import { createHost } from './create-host.ts';
import { createServices } from './services.ts';
import { openWorkspace } from './workspace.ts';

interface Start {
  options: AgentOptions;
  events: EventBus;
  questions: Questions;
  steering: Steering;
  lifetime: AbortSignal;
  /** The workspace of an agent that will send nothing, and so needs no key. */
  preview?: Workspace;
}

/** Builds the services, the main agent and the features, in the order in which they need each other. */
export async function startHost({ options, events, questions, steering, lifetime, preview }: Start): Promise<Host> {
  const ask = questions.askerFor(MAIN_AGENT);
  const warn = (text: string): void => events.emit({ type: 'notice', level: 'warning', text, agent: MAIN_AGENT });
  const workspace = preview ?? (await openWorkspace(options, warn, { asking: { ask, signal: lifetime } }));
  let host: Host | undefined;
  let first: Opening | undefined;
  try {
    const services = await createServices(workspace, options, lifetime, {
      sandboxWorks: async () => !!host && (await host.sandbox.load()).works(),
      ownChanges: async () => host?.checkpoints.sessionChanges(host.main.sessionId) ?? new Map(),
    });
    if (options.debug) (await import('../session/debug.ts')).logEvents(events, services.secrets, options.debug);
    const { tools = [], hooks, providers, extensions = [] } = options;
    services.extensions.push(
      { tools: () => tools, hooks, providers },
      ...extensions,
      ...(await pluginExtensions(services)),
    );

    first = await firstConversation(workspace, options, { ask, signal: lifetime });
    const { conversation, source } = first;
    const definition = await services.prompter.mainDefinition(conversation);
    const inform = (text: string): void => events.emit({ type: 'notice', level: 'info', text, agent: MAIN_AGENT });
    const setting = { ask, signal: lifetime, inform, warn, isPreview: Boolean(preview) };
    const model = await firstModel(services, definition, conversation.state('model'), setting);
    const mode = chosenMode(workspace, options, definition.permissionMode);
    const disabled = disabledModes(workspace.layers);
    if (disabled[mode]) throw new UserError(disabled[mode]);
    const spec = { id: MAIN_AGENT, definition, tree: workspace.tree, cwd: workspace.cwd, conversation, model, mode };

    host = createHost(
      services,
      new Thread({ ...spec, disabledModes: disabled }, events, questions, steering),
      events,
      questions,
    );
    const features = [];
    for (const feature of FEATURES) features.push(await feature(host));
    // The built-in tools and commands come first, so that nothing else can take their names.
    services.extensions.unshift(...features);
    const { rulebook, tools: registry } = host;
    await rulebook.mendSlips(() => registry.known());
    host.main.emit({ type: 'status', status: { model: model.name, mode } });
    await host.open(conversation, source);
    return host;
  } catch (error) {
    if (host) await host.close();
    else {
      if (first) workspace.conversations.release(first.conversation.id);
      workspace.database.close();
    }
    throw error;
  }
}
