import type { AssistantMessage, Message, ToolCall } from './message.ts';
import type { ToolDefinition } from './tool.ts';

export const EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max'] as const;
export type Effort = (typeof EFFORTS)[number];

export interface ModelInfo {
  /** `provider/id`. */
  name: string;
  provider: string;
  id: string;
  /** Selects the tokenizer and the edit tools. */
  family: 'claude' | 'openai' | 'gemini' | 'llama';
  contextWindow: number;
  /** The output reserved in each request. Input may use the rest of the window. */
  maxOutput: number;
  /** The prompt size above which the price rises. */
  priceStep?: number;
  takesImages: boolean;
}

export interface ModelRequest {
  model: ModelInfo;
  /** The first block is the same in every conversation of a project, so it is cached on its own. */
  system: readonly string[];
  tools: readonly ToolDefinition[];
  /** Messages are immutable and keep their identity between requests, so work per message can be cached. */
  messages: readonly Message[];
  effort?: Effort;
  /** The user's conversation: it pays for the request and keys the prompt cache. */
  sessionId: string;
}

export type StreamEvent =
  | { type: 'text' | 'reasoning'; text: string }
  /** A call whose arguments are complete, while the rest of the reply still streams. */
  | { type: 'tool_call'; call: ToolCall };

export type GatewayEvent =
  | StreamEvent
  | { type: 'retry'; attempt: number; delayMs: number; cause: string }
  /** The stream has fallen silent. At `limitMs` the try is given up. */
  | { type: 'silence'; silentMs: number; limitMs: number }
  /** A try has streamed all that it will, and its usage is about to be reported. */
  | { type: 'end' }
  /** What streamed so far is void, and the reply starts again. */
  | { type: 'restart' }
  /** The server has stated smaller limits than the model was thought to have. */
  | { type: 'limits'; model: ModelInfo }
  | { type: 'fallback'; model: ModelInfo; cause: string };

export interface StreamOptions<Event> {
  signal: AbortSignal;
  onEvent?(event: Event): void;
}

/** One attempt at one reply over one wire protocol. Failures are thrown as `ModelError`. */
export interface Provider {
  complete(request: ModelRequest, options: StreamOptions<StreamEvent>): Promise<AssistantMessage>;
}

export interface Gateway {
  /** Looks up `provider/id` or an alias. Without a name, picks a model that the user can reach. */
  resolve(name?: string): Promise<ModelInfo>;
  /** Repairs the history, retries and falls back. When aborted, returns the reply so far as `aborted`. */
  complete(request: ModelRequest, options: StreamOptions<GatewayEvent>): Promise<AssistantMessage>;
  /** Loads the adapter and opens a connection ahead of the first request. */
  warm(model: ModelInfo): void;
  /** Whether the model's provider has a web search of its own. */
  canSearch(model: ModelInfo): boolean;
  /** One small request with that search. Resolves to the answer, followed by a line for each source. */
  search(request: { model: ModelInfo; query: string; sessionId: string }, signal: AbortSignal): Promise<string>;
}
