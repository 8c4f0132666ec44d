import type { Effort, ModelInfo, ToolDefinition } from '@tongs/foundation';
import type { Quirks } from '../catalogue/quirks.ts';
import type { ModelSpec } from '../catalogue/specs.ts';
import type { Protocol } from '../catalogue/vendors.ts';
import type { Turn } from '../history/repair.ts';
import type { ReplyDraft } from './draft.ts';

/** How to talk to one server. Stopping, time limits and HTTP failures are the business of `fetch`. */
export interface Link {
  baseUrl: string;
  key: string | undefined;
  fetch: typeof fetch;
}

export interface WireRequest {
  model: ModelInfo;
  spec: ModelSpec;
  quirks: Quirks;
  /** The paths of the fields that this server refuses. */
  omitted: readonly string[];
  system: readonly string[];
  tools: readonly ToolDefinition[];
  turns: Turn[];
  /** A level that the model takes. */
  effort?: Effort;
  /** Set when the user chose one. Otherwise the server's own applies, where the protocol allows that. */
  outputLimit?: number;
  sessionId: string;
  /** Offers the provider's own web search in place of `tools`. */
  search?: boolean;
}

/** One wire protocol. */
export interface Adapter {
  /** Makes one request, and writes the reply into the draft as it arrives. */
  stream(request: WireRequest, link: Link, draft: ReplyDraft): Promise<void>;
  /** The ids of the server's models. It also proves the key. */
  list(link: Link): Promise<string[]>;
  /** What the server itself says of a model. */
  inspect?(id: string, link: Link): Promise<ModelSpec>;
}

const ADAPTERS: Record<Protocol, () => Promise<{ adapter: Adapter }>> = {
  anthropic: () => import('./anthropic/adapter.ts'),
  responses: () => import('./responses/adapter.ts'),
  chat: () => import('./chat/adapter.ts'),
  gemini: () => import('./gemini/adapter.ts'),
  ollama: () => import('./ollama/adapter.ts'),
};

export const loadAdapter = async (protocol: Protocol): Promise<Adapter> => (await ADAPTERS[protocol]()).adapter;
