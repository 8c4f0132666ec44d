import { dirname, join } from 'node:path';
import { UserError } from '../contracts/errors.ts';
import { isRecord, readJsonFile, readJsonFileToChange, readTextFile, writeAtomically } from '../files/index.ts';
import { type Place, runsIn } from '../project/place.ts';
import type { Database } from '../storage/index.ts';
import { managedFiles } from './managed.ts';
import type { Settings } from './schema.ts';

export interface SettingsLayer {
  /** The administrator's files are `managed`. They come last. */
  owner: 'user' | 'project' | 'managed';
  path: string;
  /** Of a project's file: the folder that it configures, where its patterns start and its programs run. */
  folder?: string;
  settings: Settings;
}

export type OnFault = (part: string, error: unknown) => void;

const PROJECT_FILES = ['.claude/settings.json', '.claude/settings.local.json', '.tongs/settings.json'];

/** All that an untrusted project's settings may say. */
export function withoutPowers(layer: SettingsLayer): SettingsLayer {
  const { deny, ask } = layer.settings.permissions ?? {};
  return layer.owner === 'project' ? { ...layer, settings: { permissions: { deny, ask } } } : layer;
}

/** The settings files that exist, weakest first. With `onFault`, a broken one is reported and left out. */
export async function loadSettings(
  { home, userHome, tree, configFolders }: { home: string; userHome: string; tree: Place; configFolders: string[] },
  warn: (text: string) => void,
  onFault?: OnFault,
): Promise<SettingsLayer[]> {
  const layers: SettingsLayer[] = [];
  const read = async (path: string, claude: boolean, managed = false): Promise<Settings | undefined> => {
    try {
      // In the home folder, the project's files are the user's own.
      const data = layers.some((layer) => layer.path === path) ? undefined : readJsonFile(path);
      if (data === undefined) return undefined;
      const file = { path, text: readTextFile(path) ?? '', claude, managed, warn };
      return await (await import('./schema.ts')).settingsOfFile(data, file);
    } catch (error) {
      if (!onFault) throw error;
      onFault('settings', error);
      return undefined;
    }
  };
  for (const path of [join(userHome, '.claude/settings.json'), join(home, 'settings.json')]) {
    const settings = await read(path, dirname(path) !== home);
    if (settings) layers.push({ owner: 'user', path, settings });
  }
  // What a linked worktree's branch denies holds too, although its checkout supplies the rest.
  for (const folder of new Set([...configFolders, tree.root])) {
    for (const file of PROJECT_FILES) {
      const path = join(folder, file);
      const settings = await read(path, file.startsWith('.claude'));
      if (!settings) continue;
      const layer = { owner: 'project', path, folder: runsIn(tree, folder, file), settings } as const;
      layers.push(configFolders.includes(folder) ? layer : withoutPowers(layer));
    }
  }
  for (const path of managedFiles()) {
    const settings = await read(path, true, true);
    if (settings) layers.push({ owner: 'managed', path, settings });
  }
  return layers;
}

/** Objects merge, lists add up, and of other values the later wins. */
export function mergeSettings(layers: SettingsLayer[]): Settings {
  return layers.map((layer) => layer.settings).reduce((merged, next) => merge(merged, next) as Settings, {});
}

function merge(weak: unknown, strong: unknown): unknown {
  if (Array.isArray(weak) && Array.isArray(strong)) return [...weak, ...strong];
  if (!isRecord(weak) || !isRecord(strong)) return strong ?? weak;
  return Object.fromEntries(Object.keys({ ...weak, ...strong }).map((key) => [key, merge(weak[key], strong[key])]));
}

/**
 * Changes the user's settings file and keeps what else it holds. The database's write lock makes
 * processes take turns, so that none loses another's change.
 */
export async function saveUserSettings(
  { home, database }: { home: string; database: Database },
  change: (settings: Settings) => void,
): Promise<void> {
  const path = join(home, 'settings.json');
  const { parseSettings } = await import('./schema.ts');
  database.transaction(() => {
    const settings = (readJsonFileToChange(path) ?? {}) as Settings;
    change(settings);
    const parsed = parseSettings(settings);
    if ('problems' in parsed) throw new UserError(`Nothing was saved. ${parsed.problems.join('; ')}`);
    writeAtomically(path, `${JSON.stringify(settings, null, 2)}\n`);
  });
}
