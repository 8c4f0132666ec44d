import { join } from 'node:path';
import { UserError } from '../contracts/errors.ts';
import { isRecord, readJsonFile, readJsonFileToChange, writeAtomically } from '../files/index.ts';
import type { Database } from '../storage/index.ts';
import type { Settings } from './schema.ts';

export interface SettingsLayer {
  owner: 'user' | 'project';
  path: string;
  settings: Settings;
}

export type OnFault = (part: string, error: unknown) => void;

/** The settings files that exist, weakest first. With `onFault`, a broken one is reported and left out. */
export async function loadSettings(
  { home, userHome, root }: { home: string; userHome: string; root: string },
  warn: (text: string) => void,
  onFault?: OnFault,
): Promise<SettingsLayer[]> {
  const files = [
    { owner: 'user', path: join(userHome, '.claude/settings.json'), claude: true },
    { owner: 'user', path: join(home, 'settings.json'), claude: false },
    { owner: 'project', path: join(root, '.claude/settings.json'), claude: true },
    { owner: 'project', path: join(root, '.claude/settings.local.json'), claude: true },
    { owner: 'project', path: join(root, '.tongs/settings.json'), claude: false },
  ] as const;
  const layers: SettingsLayer[] = [];
  for (const { owner, path, claude } of files) {
    try {
      // In the home folder, the project's files are the user's own.
      const data = layers.some((layer) => layer.path === path) ? undefined : readJsonFile(path);
      if (data === undefined) continue;
      const { settingsOfFile } = await import('./schema.ts');
      layers.push({ owner, path, settings: await settingsOfFile(data, { path, claude, warn }) });
    } catch (error) {
      if (!onFault) throw error;
      onFault('settings', error);
    }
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
