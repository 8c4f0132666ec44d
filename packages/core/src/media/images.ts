import { type ContentPart, type ImagePart, messageOf, textPart } from '@tongs/foundation';
import { convert } from './convert.ts';
import type { Scaled } from './jobs.ts';

/** As base64, this is the 5 MB that the strictest provider takes. It also refuses a longer side. */
const MAX_BYTES = 3_750_000;
const MAX_SIDE = 8000;

/** Only a PNG is likely to be long and yet small, as the screenshot of a whole page is. */
const isLongPng = (bytes: Buffer): boolean =>
  bytes.length >= 24 &&
  bytes.toString('latin1', 12, 16) === 'IHDR' &&
  Math.max(bytes.readUInt32BE(16), bytes.readUInt32BE(20)) > MAX_SIDE;

/** The image as every provider takes it. `from` and `to` are there if it was scaled down. */
export async function fittingImage(
  bytes: Buffer,
  mediaType: string,
  signal?: AbortSignal,
): Promise<Partial<Scaled> & { image: ImagePart }> {
  if (bytes.length > MAX_BYTES || isLongPng(bytes)) return convert({ kind: 'image' }, bytes, signal);
  return { image: { type: 'image', mediaType, data: bytes.toString('base64') } };
}

/** A message's images. One at a time, since each may take hundreds of MB. */
export async function fittingImages(
  images: ImagePart[],
  warn: (text: string) => void,
  signal: AbortSignal,
): Promise<ContentPart[]> {
  const parts: ContentPart[] = [];
  for (const { data, mediaType } of images) {
    try {
      parts.push((await fittingImage(Buffer.from(data, 'base64'), mediaType, signal)).image);
    } catch (error) {
      signal.throwIfAborted();
      const note = `An image was left out. ${messageOf(error)}`;
      warn(note);
      parts.push(textPart(`[${note}]`));
    }
  }
  return parts;
}
