import type { Message, ToolDisplay } from './message.ts';
import type { ToolDefinition } from './tool.ts';

/** What every request starts with. */
export interface Prefix {
  /** The model, agent and layout that it was rendered for. A change starts a new prefix. */
  identity: string;
  system: string[];
  tools: ToolDefinition[];
}

export type Entry =
  | { kind: 'prefix'; prefix: Prefix }
  | { kind: 'message'; message: Message; display?: ToolDisplay }
  /** `messages` replace all earlier ones in later requests. The earlier entries stay in the log. */
  | { kind: 'compaction' | 'repair'; messages: Message[] }
  /** Its parent is the entry that the conversation went back to. */
  | { kind: 'rewind' }
  /** A feature's own value, such as the todos. It follows rewinds and forks, and survives compaction. */
  | { kind: 'state'; key: string; value: unknown };

export type LoggedMessage = { id: number; message: Message; display?: ToolDisplay };

/** An append-only log of parent-linked entries. `prefix` and `messages` are a pure function of it. */
export interface Conversation {
  readonly id: string;
  /** The id of the newest entry. */
  readonly head: number | undefined;
  readonly prefix: Prefix | undefined;
  readonly messages: readonly Message[];
  /** Commits the entry and returns its id. */
  append(entry: Entry): number;
  state<Value>(key: string): Value | undefined;
  setState(key: string, value: unknown): void;
  /** For a value that belongs to the next entry. The two are committed together, or neither is. */
  setStateWithNext(key: string, value: unknown): void;
  /** Every message on the way to the head, compacted ones included, read from storage as it is iterated. */
  history(order: 'oldest' | 'newest'): Iterable<LoggedMessage>;
  /** Goes back to just before an entry. */
  rewindBefore(entryId: number): void;
  /** Goes back, or forward again, to an earlier `head`. */
  rewindTo(entryId: number): void;
}
