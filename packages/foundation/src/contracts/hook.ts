import type { AssistantMessage, ContentPart, ToolCall } from './message.ts';
import type { Outcome, UserInput } from './protocol.ts';
import type { AgentScope } from './scope.ts';
import type { Access, ToolResult } from './tool.ts';

export interface HookContext {
  scope: AgentScope;
  signal: AbortSignal;
}

/** Refuses the step. What that means is given at each hook point. */
export type Block = { action: 'block'; reason: string };
/** Ends the run. */
export type Stop = { action: 'stop'; reason: string; outcome?: Outcome; isAnswer?: boolean };

/** Returning nothing continues. `modify` replaces the hook's first argument for all that follows. */
export type HookResult<Value> = undefined | { action: 'modify'; value: Value } | Block | Stop;

type Hook<Value> = (value: Value, context: HookContext) => HookResult<Value> | Promise<HookResult<Value>>;

export interface PendingInput extends UserInput {
  /** Sent after the person's words, outside their wrapper: mentioned files, a skill's body. */
  attachments: ContentPart[];
}

export interface PendingCall {
  call: ToolCall;
  /** `allow` spares the modal where only the mode would ask; `ask` forces it. Neither lifts a deny. */
  permission?: { decision: 'allow' | 'ask'; reason: string };
}

export interface FinishedCall {
  call: ToolCall;
  result: ToolResult;
  access: Access[];
  /** The absolute paths that the call declared it would read and write. */
  read: string[];
  written: string[];
  /** Those that a shell command names or runs in. */
  named?: string[];
}

export interface Failure {
  error: Error;
  /** Set it to try the request again. */
  retry: boolean;
}

export interface HookPoints {
  /** A conversation became the current one, or went back to another point of its log. */
  onOpen: { source: 'startup' | 'resume' | 'clear' | 'fork' | 'rewind' };
  /** Each message from the user. Blocking drops it. */
  beforeAgent: PendingInput;
  /** Before each request. Blocking ends the run. */
  beforeTurn: { turn: number };
  /** The reply, before it is logged. Blocking skips its calls and tells the model why. */
  afterTurn: AssistantMessage;
  /** Blocking refuses the call. A changed input is validated and judged afresh. */
  beforeTool: PendingCall;
  /** A person is about to be asked. Blocking refuses the call. A changed input is validated and judged afresh. */
  onPermission: PendingCall;
  /** Blocking adds the reason to the result. The call's checkpoint is still open: start no other call from here. */
  afterTool: FinishedCall;
  /** The model has finished. Blocking sends it the reason, and the run goes on. */
  afterAgent: { reply: AssistantMessage; continuations: number };
  /** Blocking skips the compaction. */
  beforeCompact: { trigger: 'auto' | 'manual'; focus?: string };
  afterCompact: { trigger: 'auto' | 'manual'; summary: string };
  /** A request failed for good. */
  onError: Failure;
}

export type AgentHook = { name: string } & { [Point in keyof HookPoints]?: Hook<HookPoints[Point]> };

/** A function in the place of a command hook. It takes and returns what the command would read and print. */
export interface HookCallback {
  event: string;
  matcher?: string;
  /** Seconds. */
  timeout?: number;
  call(input: Record<string, unknown>, signal: AbortSignal): Promise<unknown>;
}

/** Command hooks in the form of the settings, from a file that has come into use. */
export interface FileHooks {
  path: string;
  hooks: unknown;
  pluginRoot?: string;
  /** The id of the only agent that they run for. */
  agent?: string;
}
