import { ToolRegistry } from '@tongs/core/registry';
import {
  type AgentDefinition,
  type AgentScope,
  type Conversation,
  type Extension,
  externalKind,
  type HookPoints,
  type RunResult,
  type ToolMessage,
} from '@tongs/foundation';
import type { EventBus } from '@tongs/foundation/events';
import { randomHex } from '@tongs/foundation/random';
import { hookRunner, type RunHooks } from '../hooks/runner.ts';
import { type CallContext, ToolPipeline } from '../pipeline/pipeline.ts';
import type { Questions } from '../session/questions.ts';
import { Steering } from '../steering/steering.ts';
import { ThreadRunner } from '../thread/runner.ts';
import { Thread } from '../thread/thread.ts';
import { modelIfExternal } from './external.ts';
import type { Services } from './services.ts';

const MAIN_AGENT_ONLY = ['agent', 'present_plan'];

export interface SubAgentSpec {
  parent: AgentScope;
  definition: AgentDefinition;
  /** Default: the parent's. */
  root?: string;
  /** Default: the definition's, else the `smallModel` setting, else the parent's. */
  model?: string;
}

/**
 * What a feature's wiring can use. It stays inside `wiring/` and `session/`: the code of a feature
 * is handed only the parts that it needs.
 */
export interface Host extends Services {
  main: Thread;
  events: EventBus;
  tools: ToolRegistry;
  hooks: RunHooks;
  pipeline: ToolPipeline;
  runner: ThreadRunner;
  /** Masks secrets and whatever could pose as the user. */
  scrub(text: string, scope: AgentScope): string;
  /** Runs one tool through the whole pipeline and shows it, without logging it as the model's call. */
  runTool(name: string, input: Record<string, unknown>, context: CallContext): Promise<ToolMessage>;
  /** A sub-agent with a fresh conversation, for `runSubAgent`. */
  createThread(spec: SubAgentSpec): Promise<Thread>;
  /** Makes another conversation the main agent's. */
  open(conversation: Conversation, source: HookPoints['onOpen']['source']): Promise<void>;
  /** Marks the conversation as running for as long as `work` takes. */
  asRequest(work: () => Promise<RunResult>): Promise<RunResult>;
  close(): Promise<void>;
}

export type Feature = (host: Host) => Extension | Promise<Extension>;

export function createHost(services: Services, main: Thread, events: EventBus, questions: Questions): Host {
  const { workspace, extensions, permissions, secrets, prompter, text, lifetime } = services;
  const { conversations } = workspace;
  const hooks = hookRunner(extensions);
  const tools = new ToolRegistry(extensions, text, (name) => permissions.hides(name));
  const scrub = (raw: string, scope: AgentScope): string =>
    prompter.neutralise(secrets.mask(raw), scope).toWellFormed();
  const pipeline = new ToolPipeline({ ...services, tools, hooks, scrub, home: workspace.home });
  const runner = new ThreadRunner({
    ...services,
    tools,
    hooks,
    scrub,
    pipeline,
    external: async (...args) => (await import('./external-agents.ts')).externalProvider(host, ...args),
  });

  const host: Host = {
    ...services,
    main,
    events,
    tools,
    hooks,
    pipeline,
    runner,
    scrub,

    async runTool(name, input, context) {
      const { message, display } = await pipeline.run(
        { type: 'tool_call', id: `own_${randomHex(12)}`, name, input },
        context,
      );
      if (!context.quiet) context.scope.emit({ type: 'tool_end', message, display });
      return message;
    },

    async createThread({ parent, definition: given, root = parent.root, model: wanted }) {
      const name = wanted ?? given.model ?? workspace.settings.smallModel ?? 'inherit';
      // An external agent has no model to hand down.
      const inherited = externalKind(parent.definition) ? undefined : parent.model;
      const model =
        modelIfExternal(given) ??
        (name === 'inherit' ? (inherited ?? (await services.gateway.resolve())) : await services.gateway.resolve(name));
      const definition = { ...given, disallowedTools: [...(given.disallowedTools ?? []), ...MAIN_AGENT_ONLY] };
      const id = `${definition.id}-${randomHex(6)}`;
      const conversation = conversations.create(parent.sessionId);
      // The parent's mode is the ceiling, so the strongest mode means the parent's.
      const mode = definition.permissionMode ?? 'bypassPermissions';
      const spec = { id, parent, definition, root, model, effort: parent.effort, conversation, mode };
      return new Thread(spec, events, questions, new Steering({ parent: main.steering }));
    },

    async open(conversation, source) {
      if (main.conversation !== conversation) conversations.release(main.conversation.id);
      main.conversation = conversation;
      main.takeNotes();
      const resumed = conversation.head !== undefined;
      main.emit({ type: 'conversation', id: conversation.id, resumed, cwd: main.root, tools: tools.names(main) });
      main.setModel(main.model);
      await hooks('onOpen', { source }, { scope: main, signal: lifetime });
    },

    async asRequest(work) {
      conversations.setRunning(main.sessionId, true);
      try {
        return await work();
      } finally {
        await pipeline.settle();
        permissions.endRequest();
        conversations.setRunning(main.sessionId, false);
      }
    },

    async close() {
      await Promise.allSettled([pipeline.settle(), ...extensions.map(async (extension) => extension.close?.())]);
      try {
        if (main.conversation.head !== undefined) conversations.release(main.conversation.id);
      } finally {
        workspace.database.close();
      }
    },
  };
  return host;
}
