import { isInside, realPath } from '@tongs/foundation/paths';
import type { Workspace } from '@tongs/foundation/settings';
import type { UserSetup } from '@tongs/task/network';
import { changeableFolders } from '../../host/choices.ts';
import type { AgentOptions } from '../../options.ts';

/** Where to look for the user's package managers: anywhere but where a sandboxed command can write. */
export function userSetup(workspace: Workspace, options: AgentOptions, env: NodeJS.ProcessEnv): UserSetup {
  const { home, userHome, tree, warn } = workspace;
  const added = changeableFolders(workspace, options);
  const writable = [tree.root, tree.project, realPath(`${home}/worktrees`), ...added];
  return { env, home, userHome, warn, isWritable: (path) => writable.some((folder) => isInside(path, folder)) };
}
