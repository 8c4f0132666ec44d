import type { ToolDetails } from './tool.ts';

/** Provider data that goes back unchanged, such as a signature. Only the adapter that wrote it reads it. */
export type Replay = Record<string, unknown>;

export interface TextPart {
  type: 'text';
  text: string;
  replay?: Replay;
}

export interface ImagePart {
  type: 'image';
  mediaType: string;
  /** Base64. */
  data: string;
}

export interface ReasoningPart {
  type: 'reasoning';
  text: string;
  replay?: Replay;
}

export interface ToolCall {
  type: 'tool_call';
  id: string;
  name: string;
  input: Record<string, unknown>;
  /** Why the arguments could not be read. Such a call has an empty input and never runs. */
  malformed?: string;
  replay?: Replay;
}

/** A block that only its provider understands, such as a server-side search. */
export interface OpaquePart {
  type: 'opaque';
  replay: Replay;
}

export type ContentPart = TextPart | ImagePart;
export type ReplyPart = TextPart | ReasoningPart | ToolCall | OpaquePart;

/** The four counts do not overlap: the prompt's size is `input + cacheRead + cacheWrite`. */
export interface Usage {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** Absent when the model's price is unknown. */
  costUsd?: number;
}

export const NO_TOKENS: Usage = Object.freeze({ input: 0, output: 0, cacheRead: 0, cacheWrite: 0 });

/** `pause` means that the provider wants the request sent again with this reply appended. */
export type StopReason = 'end' | 'tool_calls' | 'length' | 'refusal' | 'pause' | 'aborted';

export interface UserMessage {
  role: 'user';
  content: ContentPart[];
  /** What the person typed, before the layout wrapped it. Absent on notes that tongs adds. */
  typed?: string;
  /** The front end's name for it. */
  id?: string;
}

export interface AssistantMessage {
  role: 'assistant';
  content: ReplyPart[];
  /** `provider/id` of the model that answered. */
  model: string;
  stopReason: StopReason;
  usage: Usage;
}

export interface ToolMessage {
  role: 'tool';
  callId: string;
  name: string;
  content: ContentPart[];
  isError: boolean;
}

/** The screen's face of a tool call. It is stored beside the result and never sent to a model. */
export interface ToolDisplay {
  title: string;
  details?: ToolDetails;
  /** Shown in place of the result's text. */
  output?: string;
}

export type Message = UserMessage | AssistantMessage | ToolMessage;

export const textPart = (text: string): TextPart => ({ type: 'text', text });

export function textOf(message: Message): string {
  return message.content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
}

export function toolCallsOf(message: AssistantMessage): ToolCall[] {
  return message.content.filter((part) => part.type === 'tool_call');
}

export const promptTokens = (usage: Usage): number => usage.input + usage.cacheRead + usage.cacheWrite;

/** The plan that a call presents. The result says only what the person answered. */
export function planOf({ name, input }: ToolCall): string | undefined {
  const [tool, args] = name === 'tool_call' ? [input.name, input.input] : [name, input];
  const plan = tool === 'present_plan' && (args as { plan?: unknown } | undefined)?.plan;
  return typeof plan === 'string' ? plan : undefined;
}

/** A result for a person. That of a command ends with remarks that are meant for the model. */
export function shownOutput(message: Message, { output, details }: Partial<ToolDisplay> = {}): string {
  const text = output ?? textOf(message);
  if (details?.kind !== 'command') return text;
  return text.split('\n', details.printedLines ?? (details.taskId ? 0 : undefined)).join('\n');
}
