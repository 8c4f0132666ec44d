import { type ImagePart, type Message, textOf, textPart, type UserMessage } from '@tongs/foundation';
import type { Results } from '../history/repair.ts';

export const imagesOf = (message: Message): ImagePart[] => message.content.filter((part) => part.type === 'image');

export const dataUrl = ({ mediaType, data }: ImagePart): string => `data:${mediaType};base64,${data}`;

export const resultText = (result: Message): string => textOf(result) || 'See the image.';

/** Where a result can hold only text, its images follow in a message of their own. */
export function imagesAfter({ results }: Results): UserMessage[] {
  const content = results.flatMap((result) => {
    const images = imagesOf(result);
    return images.length ? [textPart(`From the tool call ${result.callId}:`), ...images] : [];
  });
  return content.length ? [{ role: 'user', content }] : [];
}
