import type { AgentHook, ExecutorKind, Extension, PermissionMode, Provider, Tool } from '@tongs/foundation';

/** Each option that has a command-line flag means what the flag means. */
export interface AgentOptions {
  /** The project's folder. Default: the current one. */
  cwd?: string;
  /** Where keys, endpoints, `HOME` and `TONGS_HOME` are read. Default: this process's environment. */
  env?: NodeJS.ProcessEnv;
  /** Whether a person answers `question` events. Without one, each question counts as a denial. */
  attended?: boolean;
  /** With `false`, an attended agent does not start a run by itself when a background task ends. */
  wake?: boolean;
  /** The agent is closed after one run, so a turn that ends while background tasks run gets one more. */
  oneRun?: boolean;
  /** Makes `close()` wait for the background tasks to end by themselves. It is called when only they are left. */
  keepTasks?: () => void;
  /** When no model is set up or named, asks the person to set one up instead of failing. */
  firstRun?: boolean;
  /** Receives a line of JSON for each step, without secrets and without the text of the conversation. */
  debug?: (entry: string) => void;

  model?: string;
  fallbackModels?: string[];
  contextWindow?: number;
  maxTurns?: number;
  maxBudgetUsd?: number;
  until?: string;
  /** A person looks in only now and then. It waits out outages, and while unwatched asks nothing that has a safe answer. */
  job?: { isWatched(): boolean };

  permissionMode?: PermissionMode;
  /** Each item holds one or more rules, as on the command line. */
  allowedTools?: string[];
  disallowedTools?: string[];
  trust?: boolean;
  addDirs?: string[];
  executor?: Exclude<ExecutorKind, 'pty'>;

  /** A conversation's id, `latest` for this project's newest, or `pick` to ask the person. */
  resume?: string;
  forkSession?: boolean;
  /** The id of a new conversation: a UUID that no other has. Default: a random one. */
  conversationId?: string;

  agent?: string;
  layout?: string;
  strictLayouts?: boolean;
  appendSystemPrompt?: string;
  mcpConfigs?: string[];
  /** Servers by name, each as in `.mcp.json`. */
  mcpServers?: Record<string, object>;
  pluginDirs?: string[];

  tools?: Tool[];
  hooks?: AgentHook[];
  providers?: Record<string, Provider>;
  extensions?: Extension[];
}
