import { adaptHooks, collectHooks, HookDispatcher, hooksOfFile, observe } from '@tongs/core/command-hooks';
import { type AgentHook, type FileHooks, textOf, textPart } from '@tongs/foundation';
import { learnVariables } from '@tongs/foundation/secrets';
import type { Host } from '../../host/host.ts';

export interface HookRuntime {
  hook: AgentHook;
  add(file: FileHooks): Promise<void>;
  beforeWorktreeRemoval(root: string): Promise<unknown>;
  close(): Promise<void>;
}

export async function startHooks(host: Host): Promise<HookRuntime> {
  const { workspace, plugins, options, main, gateway, secrets, childEnv, text } = host;
  const { layers, warn } = workspace;
  const hooks = new HookDispatcher(await collectHooks(layers, plugins, options.hookCallbacks ?? [], warn), {
    tree: workspace.tree,
    home: workspace.home,
    env: childEnv,
    mask: (text) => secrets.mask(text),
    permissions: host.permissions,
    setVariables(variables) {
      for (const [name, value] of Object.entries(variables)) {
        if (value === undefined) delete childEnv[name];
        else childEnv[name] = value;
      }
      learnVariables(secrets, variables);
    },
    async askModel({ prompt, input, model: name }, scope, signal) {
      const named = name ? await gateway.resolve(name).catch(() => undefined) : undefined;
      const { smallModel } = workspace.settings;
      // An alias such as `haiku` was written for one vendor, and must not send the event to another.
      const fits = named && (named.provider === scope.model.provider || name?.includes('/'));
      const model = fits ? named : smallModel ? await gateway.resolve(smallModel) : scope.model;
      const question = prompt.includes('$ARGUMENTS')
        ? prompt.replaceAll('$ARGUMENTS', () => input)
        : `${prompt}\n\n${input}`;
      const messages = [{ role: 'user' as const, content: [textPart(question)] }];
      const request = {
        model,
        system: [text('reminders/prompt-hook')],
        tools: [],
        messages,
        sessionId: scope.sessionId,
      };
      return textOf(await gateway.complete(request, { signal }));
    },
  });
  // It also runs after a stop, and while the agent closes.
  const lasting = { scope: main, signal: new AbortController().signal };
  const unsubscribe = host.events.subscribe(observe(hooks, main));
  return {
    hook: adaptHooks(hooks),
    add: async (file) => hooks.add(await hooksOfFile(file, layers, warn)),
    beforeWorktreeRemoval: (root: string) => hooks.fire('WorktreeRemove', { worktree_path: root }, lasting),
    async close() {
      unsubscribe();
      const reason = main.attended ? 'prompt_input_exit' : 'other';
      await hooks.fire('SessionEnd', { reason }, lasting, reason);
      await hooks.close();
    },
  };
}
