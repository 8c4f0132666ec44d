import { ToolRegistry } from '@tongs/core/registry';
import { type AgentScope, externalKind } from '@tongs/foundation';
import type { EventBus } from '@tongs/foundation/events';
import { treeFolderOf } from '@tongs/foundation/project';
import { randomHex } from '@tongs/foundation/random';
import { modelIfExternal } from '../features/external/model.ts';
import type { Host, Services } from '../host/host.ts';
import { hookRunner } from '../loop/hooks.ts';
import { Steering } from '../loop/steering.ts';
import { ToolPipeline } from '../pipeline/pipeline.ts';
import type { Questions } from '../thread/questions.ts';
import { ThreadRunner } from '../thread/runner.ts';
import { Thread } from '../thread/thread.ts';

const MAIN_AGENT_ONLY = ['agent', 'present_plan'];

export function createHost(services: Services, main: Thread, events: EventBus, questions: Questions): Host {
  const { workspace, extensions, permissions, checkpoints, audit, secrets, gateway, prompter, text, lifetime } =
    services;
  const { conversations, home } = workspace;
  const hooks = hookRunner(extensions);
  const tools = new ToolRegistry(extensions, text, (tool) => permissions.hides(tool), services.options.onlyTools);
  const scrub = (raw: string, scope: AgentScope): string =>
    prompter.neutralise(secrets.mask(raw, 'learn'), scope).toWellFormed();
  const pipeline = new ToolPipeline({ tools, hooks, permissions, checkpoints, secrets, audit, scrub, home });
  const runner = new ThreadRunner({
    gateway,
    prompter,
    tools,
    pipeline,
    hooks,
    secrets,
    scrub,
    text,
    external: async (...args) => (await import('../features/external/launch.ts')).externalProvider(host, ...args),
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
    sandbox: {
      async load() {
        const { openSandbox } = await import('../features/sandbox/open.ts');
        host.sandbox.loaded ??= openSandbox(host);
        return host.sandbox.loaded;
      },
    },

    async runTool(name, input, context) {
      const { message, display } = await pipeline.run(
        { type: 'tool_call', id: `own_${randomHex(12)}`, name, input },
        context,
      );
      if (!context.quiet) context.scope.emit({ type: 'tool_end', message, display });
      return { ...message, display };
    },

    async createThread({ parent, definition: given, tree = parent.tree, model: wanted }) {
      const name = wanted ?? given.model ?? workspace.settings.smallModel ?? 'inherit';
      // An external agent has no model to hand down.
      const inherited = externalKind(parent.definition) ? undefined : parent.model;
      const model =
        modelIfExternal(given) ??
        (name === 'inherit' ? (inherited ?? (await gateway.resolve())) : await gateway.resolve(name));
      const definition = { ...given, disallowedTools: [...(given.disallowedTools ?? []), ...MAIN_AGENT_ONLY] };
      const id = `${definition.id}-${randomHex(6)}`;
      const conversation = conversations.create(parent.sessionId);
      // The parent's mode is the ceiling, so the strongest mode means the parent's.
      const mode = definition.permissionMode ?? 'bypassPermissions';
      const cwd = treeFolderOf(tree, parent);
      const spec = { id, parent, definition, tree, cwd, model, effort: parent.effort, conversation, mode };
      return new Thread(spec, events, questions, new Steering({ parent: main.steering }));
    },

    async open(conversation, source) {
      if (main.conversation !== conversation) conversations.release(main.conversation.id);
      main.conversation = conversation;
      main.takeNotes();
      const resumed = conversation.head !== undefined;
      main.emit({ type: 'conversation', id: conversation.id, resumed, cwd: main.cwd, tools: tools.names(main) });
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
        if (services.options.sessionPersistence === false) conversations.deleteUnlisted(home);
        for (const extension of extensions) await extension.afterClose?.();
        await host.sandbox.loaded?.close();
        host.disk.close();
      } finally {
        workspace.database.close();
      }
    },
  };
  return host;
}
