import type { AgentHook, HookContext } from './hook.ts';
import type { ContentPart, ImagePart } from './message.ts';
import type { Provider } from './model.ts';
import type { RunResult, SlashCommandInfo } from './protocol.ts';
import type { Choice } from './question.ts';
import type { ReviewCommand } from './review.ts';
import type { DeferredTool, Tool } from './tool.ts';

export type SlashResult =
  | undefined
  /** Markdown for the person. */
  | { output: string }
  /** Runs the model on the line that was typed, with these instructions after it. */
  | { prompt: ContentPart[] }
  /** The command ran agents of its own. */
  | { result: RunResult };

export interface SlashContext extends HookContext {
  /** Pasted with the line. */
  images?: ImagePart[];
}

export interface SlashCommand extends SlashCommandInfo {
  /** It only looks, or changes what is safe to change in mid-task, so it need not wait for the task to end. */
  immediate?: boolean;
  /** It gives way to any other command of its name, and without an `argumentHint` to a sentence that starts with it. */
  yields?: boolean;
  /** Unlisted names that reach it, unless another command has them. */
  aliases?: string[];
  run(args: string, context: SlashContext): SlashResult | Promise<SlashResult>;
  /** What it would attach to the message, worked out without running a command or a model. */
  preview?(args: string, context: SlashContext): Promise<ContentPart[] | undefined>;
}

/** What a feature adds to an agent. Lists that can change while it runs are functions. */
export interface Extension {
  tools?(): Tool[];
  /** For the main agent alone, whatever its list of tools says. */
  mainTools?: Tool[];
  deferredTools?(): DeferredTool[];
  /** Patterns, such as `mcp__github__*`, for tools that are on their way and not known by name yet. */
  expectedTools?(): string[];
  /** Waits for tools that are still on their way: the named one, or all. */
  awaitTools?(name: string | undefined, signal: AbortSignal): Promise<void>;
  hooks?: AgentHook[];
  /** By the name that stands before the slash in `--model`. */
  providers?: Record<string, Provider>;
  /** Waits for a slash command that is still on its way. */
  awaitSlashCommand?(name: string, signal: AbortSignal): Promise<void>;
  slashCommands?(): SlashCommand[] | Promise<SlashCommand[]>;
  /** What `@query` could mean. */
  completions?(query: string): Promise<Choice[]>;
  review?(command: ReviewCommand): Promise<void>;
  /** Values for the layout's context, such as `skills`. */
  promptContext?(): Record<string, unknown> | Promise<Record<string, unknown>>;
  /** The removal waits for it. */
  beforeWorktreeRemoval?(root: string): Promise<unknown>;
  close?(): void | Promise<void>;
  /** Closing waits for it, once every feature has closed and the conversation is free. */
  afterClose?(): Promise<void>;
}

/** A plugin's parts, as absolute paths. */
export interface Plugin {
  name: string;
  version?: string;
  description?: string;
  root: string;
  /** This and the next two hold folders or single files. */
  skills: string[];
  commands: string[];
  agents: string[];
  /** Files of command hooks, or their content where the manifest holds it. */
  hooks: (string | Record<string, unknown>)[];
  /** JavaScript that registers an extension. */
  module?: string;
}

/** An MCP server that runs inside the caller. Messages are JSON-RPC. */
export interface McpRelay {
  /** Resolves to the response, if the message is a request. */
  exchange(message: object): Promise<unknown>;
  /** For what the server sends of its own accord. */
  listen(listener: (message: unknown) => void): void;
}
