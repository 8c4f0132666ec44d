// What both an option and a setting can choose. The option wins, and folders add up.
import { resolve } from 'node:path';
import type { PermissionMode } from '@tongs/foundation';
import { expandHome, realPath } from '@tongs/foundation/paths';
import type { Settings, Workspace } from '@tongs/foundation/settings';
import type { AgentOptions } from '../options.ts';

export const chosenExecutor = ({ settings }: Workspace, options: AgentOptions): Settings['executor'] =>
  options.executor ?? settings.executor;

/** An agent's own mode comes between the option and the setting. */
export const chosenMode = ({ settings }: Workspace, options: AgentOptions, ofAgent?: PermissionMode): PermissionMode =>
  options.permissionMode ?? ofAgent ?? settings.permissions?.defaultMode ?? 'default';

export const folderAt = ({ root, userHome }: Workspace, path: string): string =>
  realPath(resolve(root, expandHome(path, userHome)));

export function addedFolders(workspace: Workspace, options: AgentOptions, more: string[] = []): string[] {
  const named = [...(options.addDirs ?? []), ...(workspace.settings.permissions?.additionalDirectories ?? []), ...more];
  return named.map((path) => folderAt(workspace, path));
}
