import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { SettingSource } from '@tongs/foundation';
import type { Settings } from '@tongs/foundation/settings';
import type { Config } from './tongs-yaml.ts';

export interface Places {
  /** `$TONGS_HOME`. */
  home: string;
  userHome: string;
  configFolders: string[];
  trusted: boolean;
  sources: readonly SettingSource[];
  bare: boolean;
  settings: Settings;
}

/** Where the user, or the project, defines agents, layouts and documents. */
export interface Origin {
  /** Holds `agents/` and `layouts/`. */
  folder: string;
  claudeFolder: string;
  /** Its `tongs.yaml`. */
  config?: Config;
}

/** The user's, then the project's if it is trusted. */
export async function findOrigins({
  home,
  userHome,
  configFolders,
  trusted,
  sources,
  bare,
}: Places): Promise<Origin[]> {
  if (bare) return [];
  const origins: Origin[] = [];
  if (sources.includes('user'))
    origins.push({ folder: home, claudeFolder: join(userHome, '.claude'), config: await configIn(home) });
  for (const top of trusted ? configFolders : [])
    origins.push({ folder: join(top, '.tongs'), claudeFolder: join(top, '.claude'), config: await configIn(top) });
  return origins;
}

async function configIn(folder: string): Promise<Config | undefined> {
  const path = [join(folder, 'tongs.yaml'), join(folder, 'tongs.yml')].find(existsSync);
  return path ? (await import('./tongs-yaml.ts')).readConfig(path) : undefined;
}
