import type { Settings } from './schema.ts';

export { chosenLayers } from './chosen.ts';
export {
  loadSettings,
  mergeSettings,
  type OnFault,
  type SettingsLayer,
  saveUserSettings,
  withoutPowers,
} from './layers.ts';
export { disabledModes, MANAGED_SERVERS, managedFlag, onlyFromPlugins } from './managed.ts';
export type { Settings } from './schema.ts';
export type { Workspace } from './workspace.ts';

/** Building the schema takes time that a start without settings should not pay. */
export const loadSettingsSchema = () => import('./schema.ts');

export const loadSpelling = () => import('./spelling.ts');

/** Throws what is wrong with them. */
export async function parseHooks(hooks: unknown): Promise<NonNullable<Settings['hooks']>> {
  const parsed = (await loadSettingsSchema()).parseSettings({ hooks });
  if ('problems' in parsed) throw new Error(parsed.problems.join('; '));
  return parsed.settings.hooks ?? {};
}
