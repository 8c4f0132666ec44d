import {
  type Message,
  type ModelInfo,
  NO_TOKENS,
  type RenderText,
  type ToolMessage,
  textOf,
  textPart,
} from '@tongs/foundation';
import { messageTokens } from '@tongs/foundation/tokenizer';
import { clip } from './clip.ts';

/** A result this short costs less than the note that would mask it. */
const WORTH_MASKING = 120;

export interface TailLimits {
  /** The summary covers the messages before this index. The others must stay. */
  covered: number;
  /** For turns that the model has seen. */
  recent: number;
  /** For results that it has not seen yet. */
  unseen: number;
}

/**
 * The recent turns that stay beside the summary, with their older output masked. They never start at a
 * result, so a call and its result stay together.
 */
export function recentTurns(
  messages: readonly Message[],
  { covered, recent, unseen }: TailLimits,
  family: ModelInfo['family'],
  text: RenderText,
): Message[] {
  const lastReply = messages.findLastIndex((message) => message.role === 'assistant');
  const unseenResults = messages.slice(lastReply + 1).filter((message) => message.role === 'tool').length;
  const mustStart = Math.min(covered, unseenResults && unseen ? lastReply : newestRequest(messages, lastReply));
  const pointer = (result: ToolMessage): string => text('compressor/masked', { id: result.callId });

  const tail: Message[] = [];
  let complete = 0;
  let spent = 0;
  // The first message always goes: it is the first request or the previous summary.
  for (let index = messages.length - 1; index > 0; index--) {
    let message = withoutUsage(messages[index] as Message);
    if (message.role === 'tool') {
      const tokens = messageTokens(message, family);
      const share = unseen / unseenResults;
      if (index > lastReply && tokens > share) {
        message = { ...message, content: [textPart(clip(textOf(message), share, family, pointer(message)))] };
      } else if (index < lastReply && tokens > WORTH_MASKING && spent + tokens > recent / 2) {
        message = { ...message, content: [textPart(pointer(message))] };
      }
    }
    if (index <= lastReply || index < mustStart) spent += messageTokens(message, family);
    const needed = index >= mustStart || complete < messages.length - mustStart;
    if (!needed && spent > recent) break;
    tail.push(message);
    if (message.role !== 'tool') complete = tail.length;
  }
  return tail.slice(0, complete).reverse();
}

/** The request that waits for an answer, if one does. */
function newestRequest(messages: readonly Message[], lastReply: number): number {
  const index = messages.findLastIndex((message) => message.role === 'user' && message.typed !== undefined);
  return index > lastReply ? index : messages.length;
}

/** A kept reply's usage counted a prompt that no longer exists. */
export function withoutUsage(message: Message): Message {
  return message.role === 'assistant' ? { ...message, usage: NO_TOKENS } : message;
}
