import { mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { type Asking, messageOf, SETTING_SOURCES, UserError } from '@tongs/foundation';
import { homeOf, userHomeOf } from '@tongs/foundation/paths';
import { configFoldersOf, findPlace, openTree } from '@tongs/foundation/project';
import {
  chosenLayers,
  loadSettings,
  mergeSettings,
  type OnFault,
  type Workspace,
  withoutPowers,
} from '@tongs/foundation/settings';
import { ConversationStore, openDatabase } from '@tongs/foundation/storage';
import { settleTrust } from '@tongs/foundation/trust';
import type { AgentOptions } from '../options.ts';

/**
 * Opens the home folder and the project's settings. Without `asking`, a project that needs trust stays untrusted.
 * With `onFault`, a part that is broken is reported and done without.
 */
export async function openWorkspace(
  options: AgentOptions,
  warn: (text: string) => void,
  { asking, onFault }: { asking?: Asking; onFault?: OnFault } = {},
): Promise<Workspace> {
  const orElse = <Value>(part: string, open: () => Value, standIn: () => Value): Value => {
    try {
      return open();
    } catch (error) {
      if (!onFault) throw error;
      onFault(part, error);
      return standIn();
    }
  };
  const env = options.env ?? process.env;
  const userHome = userHomeOf(env);
  const cwd = realpathSync.native(options.cwd ?? '.');
  const place = findPlace(cwd, userHome);
  const wantedHome = homeOf(env, userHome);
  const home = orElse(
    'home',
    () => makeHome(wantedHome),
    () => wantedHome,
  );
  const database = orElse(
    'database',
    () => openDatabase(join(home, 'tongs.db')),
    () => openDatabase(':memory:'),
  );
  try {
    const { tree, former } = openTree(database, place, { cwd, userHome });
    const configFolders = configFoldersOf(tree, cwd);
    const found = await loadSettings({ home, userHome, tree, configFolders }, warn, onFault);
    const { settingSources: sources = SETTING_SOURCES, bare = false } = options;
    const where = { home, userHome, tree, cwd, configFolders, env, database, warn, sources, bare };
    if (former.length) await (await import('./former-trees.ts')).adoptFormerTrees(former, where, mergeSettings(found));
    const usesProject = sources.some((source) => source !== 'user');
    const hasTrust = usesProject && (options.trust || (await settleTrust({ ...where, layers: found }, asking)));
    const layers = await chosenLayers(hasTrust ? found : found.map(withoutPowers), options.settings, where);
    const trusted = hasTrust && sources.includes('project');
    const conversations = new ConversationStore(database, tree);
    return { ...where, trusted, layers, settings: mergeSettings(layers), conversations };
  } catch (error) {
    database.close();
    throw error;
  }
}

function makeHome(path: string): string {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    return realpathSync.native(path);
  } catch (error) {
    throw new UserError(`Cannot create ${path}: ${messageOf(error)}. Set TONGS_HOME to a folder that you can write.`);
  }
}
