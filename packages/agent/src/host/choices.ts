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

export const folderAt = ({ cwd, userHome }: Pick<Workspace, 'cwd' | 'userHome'>, path: string): string =>
  realPath(resolve(cwd, expandHome(path, userHome)));

/** The folders that count as part of the project. A project's file names them from its own folder. */
export function addedFolders(
  { layers, cwd, userHome }: Workspace,
  options: AgentOptions,
  more: (settings: Settings) => string[] | undefined = () => [],
): string[] {
  const inLayers = layers.flatMap(({ settings, folder = cwd }) =>
    [...(settings.permissions?.additionalDirectories ?? []), ...(more(settings) ?? [])].map((path) =>
      folderAt({ cwd: folder, userHome }, path),
    ),
  );
  return [...(options.addDirs ?? []).map((path) => folderAt({ cwd, userHome }, path)), ...inLayers];
}
