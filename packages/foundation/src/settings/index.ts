export { loadSettings, mergeSettings, type SettingsLayer, saveUserSettings } from './layers.ts';
export type { Settings } from './schema.ts';
export type { Workspace } from './workspace.ts';
