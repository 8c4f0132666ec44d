import { type ContentPart, type ImagePart, textPart } from '@tongs/foundation';

/** The smallest limit among the providers, in base64 characters. */
const MAX_ENCODED_LENGTH = 5 * 1024 * 1024;

const SIGNATURES: [string, RegExp][] = [
  ['image/png', /^.PNG\r\n/s],
  ['image/jpeg', /^\xff\xd8\xff/],
  ['image/gif', /^GIF8/],
  ['image/webp', /^RIFF.{4}WEBP/s],
];

export const imageNote = (reason: string): ContentPart => textPart(`[An image was left out: ${reason}.]`);

/** The image under its true media type, or a note where a provider would refuse it. */
export function sendableImage(image: ImagePart, takesImages: boolean): ContentPart {
  if (!takesImages) return imageNote('this model does not take images');
  if (image.data.length > MAX_ENCODED_LENGTH) return imageNote('it is larger than 3.75 MB');
  const start = Buffer.from(image.data.slice(0, 16), 'base64').toString('latin1');
  const [mediaType] = SIGNATURES.find(([, signature]) => signature.test(start)) ?? [];
  return mediaType ? { ...image, mediaType } : imageNote('it is not a PNG, JPEG, GIF or WebP file');
}
