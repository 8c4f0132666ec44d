import { mkdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { type Ask, messageOf, UserError } from '@tongs/foundation';
import { loadSettings, mergeSettings, type Workspace } from '@tongs/foundation/settings';
import { ConversationStore, openDatabase } from '@tongs/foundation/storage';
import type { AgentOptions } from '../options.ts';

export interface Asking {
  ask: Ask;
  signal: AbortSignal;
}

/** Opens the home folder and the project's settings. Without `asking`, a project that needs trust stays untrusted. */
export async function openWorkspace(
  options: AgentOptions,
  warn: (text: string) => void,
  _asking?: Asking,
): Promise<Workspace> {
  const env = options.env ?? process.env;
  const userHome = env.HOME || homedir();
  const root = realpathSync.native(options.cwd ?? '.');
  const home = makeHome(resolve(env.TONGS_HOME || join(userHome, '.tongs')));
  const found = await loadSettings({ home, userHome, root });
  const database = openDatabase(join(home, 'tongs.db'));
  const trusted = options.trust ?? false;
  const layers = found.map((layer) =>
    trusted || layer.owner === 'user'
      ? layer
      : { ...layer, settings: { permissions: { deny: layer.settings.permissions?.deny } } },
  );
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
