import { join } from 'node:path';
import type { PermissionMode } from '../contracts/guards.ts';
import { listFolder } from '../files/index.ts';
import type { SettingsLayer } from './layers.ts';
import type { Settings } from './schema.ts';

const FOLDER = process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';

/** If it exists, no other MCP server starts. */
export const MANAGED_SERVERS = join(FOLDER, 'managed-mcp.json');

/** Where an administrator puts Claude Code's settings, weakest first. No variable or flag moves them. */
export function managedFiles(): string[] {
  const parts = listFolder(join(FOLDER, 'managed-settings.d')).filter(({ name }) => /^[^.].*\.json$/.test(name));
  return ['managed-settings.json', ...parts.map(({ name }) => `managed-settings.d/${name}`)].map((file) =>
    join(FOLDER, file),
  );
}

/** A switch that only the administrator can set. */
export const managedFlag = (layers: SettingsLayer[], key: keyof Settings): boolean =>
  layers.findLast(({ owner, settings }) => owner === 'managed' && key in settings)?.settings[key] === true;

/** Whether the administrator lets only plugins supply these. */
export const onlyFromPlugins = (
  { strictPluginOnlyCustomization: locked }: Settings,
  surface: 'skills' | 'agents' | 'hooks' | 'mcp',
): boolean => locked === true || (!!locked && locked.includes(surface));

/** Why each of the modes that a settings file has turned off cannot be used. */
export function disabledModes(layers: SettingsLayer[]): Partial<Record<PermissionMode, string>> {
  const why = (mode: PermissionMode, disables: (settings: Settings) => unknown): string | undefined => {
    const path = layers.findLast(({ settings }) => disables(settings))?.path;
    return path && `${path} turns the mode ${mode} off. Choose another.`;
  };
  return {
    bypassPermissions: why('bypassPermissions', ({ permissions }) => permissions?.disableBypassPermissionsMode),
    auto: why('auto', (settings) => settings.disableAutoMode ?? settings.permissions?.disableAutoMode),
  };
}
