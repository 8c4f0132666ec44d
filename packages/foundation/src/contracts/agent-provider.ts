// Whole agents: tongs's own loop, and the agents of other makers that it can hand work to.
import type { ContentPart, ToolCall, Usage } from './message.ts';
import type { Effort } from './model.ts';
import type { RunResult } from './protocol.ts';
import type { AgentDefinition, AgentScope } from './scope.ts';
import type { Access, PreparedCall, ToolDefinition, ToolResult } from './tool.ts';

export interface AgentProvider<Scope extends AgentScope = AgentScope> {
  /** Works on from where the scope's log stands, and logs and shows all that it does. */
  work(scope: Scope, signal: AbortSignal): Promise<RunResult>;
}

const EXTERNAL_KINDS = ['claude', 'codex', 'acp'] as const;
export type ExternalKind = (typeof EXTERNAL_KINDS)[number];

/** Nothing for an agent that runs on tongs's own loop. */
export const externalKind = ({ provider }: Pick<AgentDefinition, 'provider'>): ExternalKind | undefined =>
  EXTERNAL_KINDS.find((kind) => kind === provider);

/** An external agent's own record of a conversation. */
export interface ExternalSession {
  id: string;
  /** How much of its running total has been counted. */
  spent?: Usage;
}

/** A call that an external agent carries out itself. */
export interface OwnCall extends Pick<PreparedCall, 'title' | 'access' | 'preview'> {
  call: ToolCall;
}

/** What an agent that cannot ask may touch. Paths are absolute, and of two that overlap the deeper one decides. */
export interface Confinement {
  writable: string[];
  readOnly: string[];
  hidden: string[];
  network: boolean;
}

/** One stretch of work for an external agent, and its only ways to reach tongs. */
export interface Delegation {
  cwd: string;
  /** The vendor's id. Absent means the agent's own default. */
  model?: string;
  effort?: Effort;
  /** Added to the agent's own system prompt. */
  instructions: string;
  /** The session to continue. */
  session?: ExternalSession;
  /** What the agent has not seen, with the user's words as they were typed. A new session gets the story so far. */
  prompt(continuing: boolean): ContentPart[];
  keepSession(session: ExternalSession): void;
  say(channel: 'text' | 'reasoning', text: string): void;
  /** What it says next is another message. */
  endMessage(): void;
  warn(text: string): void;
  spend(usage: Usage, model?: string): void;

  /** tongs's tools, for an agent that can use them in place of its own. */
  tools: ToolDefinition[];
  runTool(call: ToolCall): Promise<{ content: ContentPart[]; isError: boolean }>;
  /** Asked before each further request. False means that the agent must end its turn. */
  mayContinue(): Promise<boolean>;

  startCall(own: OwnCall): void;
  /** Puts a call that has started to the rules and, if need be, to the person. */
  permit(own: OwnCall): Promise<boolean>;
  endCall(id: string, result: ToolResult): void;
}

/** Resolves when the agent has ended its turn and none of its processes is left. */
export type ExternalAgent = (job: Delegation, signal: AbortSignal) => Promise<void>;

export const OPAQUE_ACCESS: Access[] = [{ kind: 'external' }];
