import type { SettingSource, Tree } from '../contracts/scope.ts';
import type { ConversationStore, Database } from '../storage/index.ts';
import type { SettingsLayer } from './layers.ts';
import type { Settings } from './schema.ts';

/** Where tongs runs. Wiring and subcommands take it, and hand on only the fields that a function needs. */
export interface Workspace {
  /** `$TONGS_HOME`. */
  home: string;
  userHome: string;
  tree: Tree;
  /** The real path of the folder that tongs started in. */
  cwd: string;
  /** The folders that supply settings, skills and the like: the project's top, then any on the way down to `cwd`. */
  configFolders: string[];
  /** Holds provider keys, so it is never given to a child. */
  env: NodeJS.ProcessEnv;
  /** Whether the project may supply more than instructions and restrictions. */
  trusted: boolean;
  sources: readonly SettingSource[];
  /** Instructions, agents, hooks, plugins and servers load only where an option names them. */
  bare: boolean;
  /** An untrusted project's layers hold only their deny and ask rules. */
  layers: SettingsLayer[];
  /** The merged layers. `/settings` changes it in place, so read a value when it is needed. */
  settings: Settings;
  database: Database;
  conversations: ConversationStore;
  warn(text: string): void;
}
