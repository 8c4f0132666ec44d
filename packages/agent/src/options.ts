import type {
  AgentHook,
  Effort,
  ExecutorKind,
  Extension,
  HookCallback,
  JsonSchema,
  PermissionMode,
  Provider,
  SettingSource,
  Tool,
} from '@tongs/foundation';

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
  effort?: Effort;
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
  /** `--tools`: the only ones that exist, besides those of MCP servers. */
  onlyTools?: string[];
  trust?: boolean;
  addDirs?: string[];
  executor?: Exclude<ExecutorKind, 'pty'>;

  /** A conversation's id, `latest` for this project's newest, or `pick` to ask the person. */
  resume?: string;
  forkSession?: boolean;
  /** The id of a new conversation: a UUID that no other has. Default: a random one. */
  conversationId?: string;
  /** The conversation's title. */
  name?: string;
  /** False keeps the conversation out of all lists, and deletes it at the end. */
  sessionPersistence?: boolean;

  /** A file's path, or JSON text. */
  settings?: string;
  settingSources?: SettingSource[];
  bare?: boolean;

  agent?: string;
  /** More agents by id, with the fields of an agent's file. */
  agents?: Record<string, unknown>;
  layout?: string;
  strictLayouts?: boolean;
  systemPrompt?: string;
  appendSystemPrompt?: string;
  /** Each answer of the main agent is then JSON that fits it. */
  jsonSchema?: JsonSchema;
  mcpConfigs?: string[];
  strictMcpConfig?: boolean;
  /** Servers by name, each as in `.mcp.json`, or an `McpRelay`. */
  mcpServers?: Record<string, object>;
  pluginDirs?: string[];

  tools?: Tool[];
  hooks?: AgentHook[];
  hookCallbacks?: HookCallback[];
  providers?: Record<string, Provider>;
  extensions?: Extension[];
}
