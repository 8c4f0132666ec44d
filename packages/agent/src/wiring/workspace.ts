import { mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { type Ask, messageOf, UserError } from '@tongs/foundation';
import { homeOf, userHomeOf } from '@tongs/foundation/paths';
import { loadSettings, mergeSettings, type OnFault, type Workspace } from '@tongs/foundation/settings';
import { ConversationStore, openDatabase } from '@tongs/foundation/storage';
import { settleTrust, withoutPowers } from '@tongs/foundation/trust';
import type { AgentOptions } from '../options.ts';

export interface Asking {
  ask: Ask;
  signal: AbortSignal;
}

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
  const root = realpathSync.native(options.cwd ?? '.');
  const wantedHome = homeOf(env, userHome);
  const home = orElse(
    'home',
    () => makeHome(wantedHome),
    () => wantedHome,
  );
  const found = await loadSettings({ home, userHome, root }, warn, onFault);
  const database = orElse(
    'database',
    () => openDatabase(join(home, 'tongs.db')),
    () => openDatabase(':memory:'),
  );
  let trusted: boolean;
  try {
    trusted = options.trust || (await settleTrust({ root, userHome, layers: found, database, warn }, asking));
  } catch (error) {
    database.close();
    throw error;
  }
  const layers = trusted ? found : found.map(withoutPowers);
  const conversations = new ConversationStore(database, root);
  return { home, userHome, root, env, trusted, layers, settings: mergeSettings(layers), database, conversations, warn };
}

function makeHome(path: string): string {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    return realpathSync.native(path);
  } catch (error) {
    throw new UserError(`Cannot create ${path}: ${messageOf(error)}. Set TONGS_HOME to a folder that you can write.`);
  }
}
