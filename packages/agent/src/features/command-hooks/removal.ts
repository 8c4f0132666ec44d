import { collectHooks, distinct, executeHook } from '@tongs/core/command-hooks';
import { messageOf, type Tree } from '@tongs/foundation';
import type { Workspace } from '@tongs/foundation/settings';
import type { AgentOptions } from '../../options.ts';
import { openWorkspace } from '../../start/workspace.ts';
import { wireGuards } from '../permissions/feature.ts';
import { findPlugins } from '../plugins/plugins.ts';

/** Fires WorktreeRemove for a subcommand, which has no agent. No fault keeps the worktree from going. */
export async function beforeWorktreeRemoval(
  { root, parent }: Tree,
  sessionId: string,
  given: AgentOptions,
  warn: (text: string) => void,
): Promise<void> {
  const options = { ...given, cwd: parent?.root };
  const event = { session_id: sessionId, hook_event_name: 'WorktreeRemove', worktree_path: root };
  try {
    const workspace = await openWorkspace(options, () => {});
    await fire(event, workspace, options, warn).finally(() => workspace.database.close());
  } catch (error) {
    warn(`No WorktreeRemove hook could run: ${messageOf(error)}`);
  }
}

async function fire(
  input: Record<string, string>,
  workspace: Workspace,
  options: AgentOptions,
  warn: (text: string) => void,
) {
  const { layers, tree, cwd, home } = workspace;
  const all = await collectHooks(layers, await findPlugins(workspace, options), [], () => {});
  const hooks = distinct(all.filter(({ event }) => event === input.hook_event_name));
  if (!hooks.length) return;
  const { childEnv: env, secrets, refreshSecrets } = await wireGuards({ workspace, options });
  refreshSecrets();
  const mask = (text: string): string => secrets.mask(text);
  const askModel = (): Promise<string> => Promise.reject(new Error('there is no conversation to ask a model in'));
  const place = { tree, home, env, mask, askModel, setVariables() {} };
  const { signal } = new AbortController();
  const answers = await Promise.all(
    hooks.map((hook) => executeHook(hook, { ...input, cwd }, workspace, place, signal)),
  );
  for (const text of answers.flatMap(({ broken, warning }) => broken ?? warning ?? [])) warn(mask(text));
}
