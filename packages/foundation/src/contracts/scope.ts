import type { Conversation } from './conversation.ts';
import type { PermissionMode } from './guards.ts';
import type { Effort, ModelInfo } from './model.ts';
import type { EventBody } from './protocol.ts';
import type { Ask } from './question.ts';
import type { Tool } from './tool.ts';

export interface AgentDefinition {
  id: string;
  name: string;
  description: string;
  /** The file that defines it, or `built-in`. */
  source: string;
  prompt?: string;
  layout?: { id: string; props?: Record<string, unknown> };
  /** A model provider, which `model` then starts with, or an external agent such as `claude`. */
  provider?: string;
  model?: string;
  /** For the provider `acp`: the program, its arguments, and the key variables that it is given. */
  command?: string;
  args?: string[];
  passEnv?: string[];
  /** The only tools that it may use. Absent means all. */
  tools?: string[];
  disallowedTools?: string[];
  /** No tool may write a file for it, whatever the tool is called. */
  readOnly?: boolean;
  /** Tools that only this agent has, such as the one that takes its result. */
  ownTools?: Tool[];
  permissionMode?: PermissionMode;
  maxTurns?: number;
  /** Command hooks in the form of the settings, which run for this agent alone. */
  hooks?: unknown;
  /** Of a plugin's agent. */
  pluginRoot?: string;
}

/** Whose files configure a run. `local` is the project's `.claude/settings.local.json`. */
export const SETTING_SOURCES = ['user', 'project', 'local'] as const;
export type SettingSource = (typeof SETTING_SOURCES)[number];

/** One working copy of a project: its checkout, or a worktree. */
export interface Tree {
  readonly id: number;
  /** The real path of its top folder. */
  readonly root: string;
  /** The top of the repository's checkout. Without a repository, the folder where tongs started. */
  readonly project: string;
  /** If tongs made this tree, the one that it is a copy of and is merged into. */
  readonly parent?: Tree;
}

/** The running agent, main or sub-agent, as its tools and hooks see it. */
export interface AgentScope {
  readonly id: string;
  readonly parent?: AgentScope;
  readonly definition: AgentDefinition;
  readonly tree: Tree;
  /** Where relative paths and commands start: the folder where tongs did, or the same one in a worktree. */
  readonly cwd: string;
  /** @deprecated Another name for `cwd`. */
  readonly root: string;
  readonly conversation: Conversation;
  /** The main agent's conversation, under which cost, audit and undo count. */
  readonly sessionId: string;
  /** The log entry of the user's request that is being served. One undo reverts one request. */
  readonly requestId: number | undefined;
  readonly model: ModelInfo;
  readonly effort?: Effort;
  readonly mode: PermissionMode;
  /** Whether a person can answer questions. */
  readonly attended: boolean;
  ask: Ask;
  emit(event: EventBody): void;
  /** Tells the model something in a new message before its next request. */
  note(text: string): void;
}

/** Renders a file of `templates/` by its path without the extension, such as `tools/read`. */
export type RenderText = (name: string, variables?: Record<string, unknown>) => string;
