import { type Message, type ModelErrorKind, NO_TOKENS } from '@tongs/foundation';
import { imageNote } from './images.ts';
import { portable } from './repair.ts';

const hasImage = (message: Message): boolean => message.content.some((part) => part.type === 'image');

/** The history without what a provider has just refused. Nothing if it holds no such thing. */
export function mendHistory(messages: readonly Message[], refusal: ModelErrorKind): Message[] | undefined {
  const mend = refusal === 'bad_image' ? withoutImages : refusal === 'bad_signature' ? withoutSignatures : undefined;
  // The reported sizes were those of the history as it stood.
  return mend?.(messages)?.map((message) =>
    message.role === 'assistant' ? { ...message, usage: NO_TOKENS } : message,
  );
}

/** Images that an earlier request got through are spared, unless there are no others. */
function withoutImages(messages: readonly Message[]): Message[] | undefined {
  if (!messages.some(hasImage)) return undefined;
  const lastReply = messages.findLastIndex((message) => message.role === 'assistant');
  const from = messages.findLastIndex(hasImage) > lastReply ? lastReply : 0;
  const note = imageNote('the provider refused it');
  return messages.map((message, i) =>
    i < from || message.role === 'assistant'
      ? message
      : { ...message, content: message.content.map((part) => (part.type === 'image' ? note : part)) },
  );
}

function withoutSignatures(messages: readonly Message[]): Message[] | undefined {
  const signed = messages.some(
    (message) => message.role === 'assistant' && message.content.some((part) => part.replay),
  );
  if (!signed) return undefined;
  return messages.map((message) =>
    message.role === 'assistant' ? { ...message, content: message.content.flatMap(portable) } : message,
  );
}
