import type { ZodType } from 'zod';
import type { ImagePart } from './message.ts';
import type { ModelInfo } from './model.ts';
import type { Choice } from './question.ts';
import type { AgentScope } from './scope.ts';

export type JsonSchema = Record<string, unknown>;

export interface ToolDefinition {
  name: string;
  description: string;
  inputSchema: JsonSchema;
}

/** What a call will touch. Permissions and checkpoints know nothing else about a tool. Paths are absolute. */
export type Access =
  | { kind: 'read'; path: string }
  | { kind: 'write'; path: string }
  /** With `sealable`, the call starts it anew and can have the sandbox keep it from writing. */
  | { kind: 'command'; command: string; cwd: string; outsideSandbox?: boolean; sealable?: boolean }
  /** An `ownServer` runs in the sandbox, so nothing leaves. */
  | { kind: 'web'; domain: string; privateAddress?: boolean; ownServer?: boolean }
  /** Effects that tongs cannot see into, such as an MCP tool's. */
  | { kind: 'external' };

export const pathsOf = (access: Access[], kind: 'read' | 'write'): string[] =>
  access.flatMap((item) => (item.kind === kind ? item.path : []));

export interface FileDiff {
  /** Relative to the project where it lies inside. */
  path: string;
  change: 'create' | 'update' | 'delete';
  added: number;
  removed: number;
  /** Each line starts with a space, `+` or `-`. */
  hunks: { oldStart: number; newStart: number; lines: string[] }[];
}

/** What a person sees before approving a call. */
export type Preview =
  | { kind: 'command'; command: string; warning?: string }
  /** `proposed` is the whole new text of the one file, for a person to amend. */
  | { kind: 'diff'; files: FileDiff[]; proposed?: string }
  /** A front end that knows `commit` lets the person untick its files and amend its message. */
  | { kind: 'text'; text: string; commit?: { message: string; files: Choice[]; notes?: string[] } };

export interface Todo {
  text: string;
  status: 'pending' | 'in_progress' | 'done';
}

export type ToolDetails =
  | { kind: 'read'; path: string }
  | { kind: 'search'; matches: number }
  | { kind: 'diff'; files: FileDiff[] }
  | {
      kind: 'command';
      exitCode: number | null;
      durationMs: number;
      timedOut?: boolean;
      taskId?: string;
      /** Where remarks for the model follow the output, how many lines come before them. */
      printedLines?: number;
      /** What it did to the files. `paths` holds the first few. */
      changed?: { files: number; added: number; removed: number; paths: string[] };
    }
  | { kind: 'todos'; todos: Todo[] };

export interface ToolResult {
  /** For the model. */
  text: string;
  images?: ImagePart[];
  isError?: boolean;
  /** The agent's work ends with this call, without another request. As an `answer`, `afterAgent` hooks still have their say. */
  final?: boolean | 'answer';
  /** For the screen. */
  details?: ToolDetails;
  /** For hooks: what each written file held before, by absolute path. A new file has no text. */
  originals?: Map<string, string | undefined>;
  /** Runs once the model is sure to see the result. A read that started early may still be thrown away. */
  onDelivered?(): void;
}

export interface RunContext {
  callId: string;
  signal: AbortSignal;
  /** Commands must run in the sandbox. */
  confined: boolean;
  /** The call was judged to change nothing, and the sandbox holds it to that. */
  readOnly?: boolean;
  /** What the sandbox shows this call besides its usual view. */
  shown?: string[];
  /** The person's version of the preview's `proposed` text. */
  amended?: string;
  /** The values of the preview's files that the person unticked. */
  without?: string[];
  /** A stop does not wait for this work, but what it changes is still the call's. */
  windsDown?(work: Promise<unknown>): void;
  /** Fires when the person sends the call to the background. */
  background: AbortSignal;
  /** Live output for the screen. */
  onOutput(text: string): void;
  /** Present when the person typed the command at a terminal, and can answer it. */
  onInput?(listener: (text: string) => void): void;
  /** Judges, and if need be asks for, an access found while running. Throws a `ToolError` on refusal. */
  authorize(access: Access): Promise<void>;
}

export interface PreparedCall {
  /** One line, such as `npm test` or `Edit src/math.js`. */
  title: string;
  access: Access[];
  /** Called only when a person is asked. Throwing a `ToolError` spares them a call that would fail. */
  preview?(): Promise<Preview>;
  run(context: RunContext): Promise<ToolResult>;
}

/** The argument that each other name stands for, at any depth. Null for one that is taken and changes nothing. */
export type OtherNames = Record<string, string | null>;

export interface Tool<Input = unknown> {
  name: string;
  description: string;
  input: ZodType<Input>;
  /** Shown to the model in place of the schema derived from `input`. */
  inputSchema?: JsonSchema;
  /** Rare arguments of `input`, which work but cost no tokens in every request. */
  unlisted?: string[];
  /** What models know from other agents. Any other unknown argument is refused. */
  otherNames?: OtherNames;
  /** Rewrites another agent's form of the arguments, where renaming is not enough. It leaves its own form alone. */
  reshape?(input: Record<string, unknown>): Record<string, unknown>;
  /** It edits files, so an agent that may not is not offered it. What a call writes is in its `access`. */
  edits?: boolean;
  /** Whether the tool is listed for this model. An unlisted tool can still be called. */
  offeredTo?(model: ModelInfo): boolean;
  /** Runs before permission is given, so it must change nothing and reveal no content. */
  prepare(input: Input, scope: AgentScope): PreparedCall | Promise<PreparedCall>;
}

/** A tool that costs neither start-up time nor prompt space until the model asks for it. */
export interface DeferredTool {
  name: string;
  load(): Promise<Tool>;
}

/** Infers a tool's input type from its schema. */
export const defineTool = <Input>(tool: Tool<Input>): Tool<Input> => tool;
