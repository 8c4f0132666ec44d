// What both an option and a setting can choose. The option wins, and folders add up.
import { resolve } from 'node:path';
import type { PermissionMode } from '@tongs/foundation';
import { expandHome, realPath } from '@tongs/foundation/paths';
import type { Settings, Workspace } from '@tongs/foundation/settings';
import type { AgentOptions } from '../options.ts';

/** Only managed settings can hold `sandbox.enabled`. */
export const chosenExecutor = ({ settings }: Workspace, options: AgentOptions): Settings['executor'] =>
  settings.sandbox?.enabled ? 'sandbox' : (options.executor ?? settings.executor);

/** Whether a command can ask to run outside the sandbox. */
export const mayLeaveSandbox = ({ settings }: Workspace, options: AgentOptions): boolean =>
  (options.executor ?? settings.executor) !== 'sandbox' &&
  !(settings.sandbox?.enabled && settings.sandbox.allowUnsandboxedCommands === false);

/** An agent's own mode comes between the option and the setting. */
export const chosenMode = ({ settings }: Workspace, options: AgentOptions, ofAgent?: PermissionMode): PermissionMode =>
  options.permissionMode ?? ofAgent ?? settings.permissions?.defaultMode ?? 'default';

export const folderAt = ({ cwd, userHome }: Pick<Workspace, 'cwd' | 'userHome'>, path: string): string =>
  realPath(resolve(cwd, expandHome(path, userHome)));

/** A project's file names folders from its own. */
const foldersIn = ({ layers, cwd, userHome }: Workspace, listed: (settings: Settings) => string[] | undefined) =>
  layers.flatMap(({ settings, folder = cwd }) =>
    (listed(settings) ?? []).map((path) => folderAt({ cwd: folder, userHome }, path)),
  );

/** The folders that count as part of the project. */
export const addedFolders = (workspace: Workspace, options: AgentOptions): string[] => [
  ...(options.addDirs ?? []).map((path) => folderAt(workspace, path)),
  ...foldersIn(workspace, ({ permissions }) => permissions?.additionalDirectories),
];

/** The folders that sandboxed commands may write, even where they are too large for undo. */
export const writableFolders = (workspace: Workspace): string[] =>
  foldersIn(workspace, ({ sandbox }) => sandbox?.writable);

/** All that a sandboxed command can change besides the project. */
export const changeableFolders = (workspace: Workspace, options: AgentOptions): string[] => [
  ...addedFolders(workspace, options),
  ...writableFolders(workspace),
];
