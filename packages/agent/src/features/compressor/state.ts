import type { Conversation } from '@tongs/foundation';

/** What the last compaction hands to the next. */
export interface CarriedOver {
  summary: string;
  requests: string[];
}

export const carriedOver = (conversation: Conversation): CarriedOver | undefined => conversation.state('compressor');
export const carryOver = (conversation: Conversation, value: CarriedOver): void =>
  conversation.setState('compressor', value);

export const pinsOf = (conversation: Conversation): string[] => conversation.state('pins') ?? [];
export const setPins = (conversation: Conversation, pins: string[]): void => conversation.setState('pins', pins);

/** The share of the usable window at which a conversation is compacted. */
export const COMPACT_AT = 0.92;
