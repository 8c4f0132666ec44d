import { PhotonImage, resize, SamplingFilter } from '@silvia-odwyer/photon-node';
import type { Scaled } from '../jobs.ts';

/** Providers scale a larger image down themselves. A long and narrow one keeps its length, to stay legible. */
const MAX_PIXELS = 3_000_000;
const MAX_SIDE = 7900;
const QUALITY = 85;

export const scaleFile = (bytes: Buffer): Scaled => scaled(PhotonImage.new_from_byteslice(bytes), orientationOf(bytes));

export const scalePixels = (rgba: Uint8Array, width: number, height: number): Scaled =>
  scaled(new PhotonImage(rgba, width, height), 1);

function scaled(original: PhotonImage, orientation: number): Scaled {
  const [width, height] = [original.get_width(), original.get_height()];
  const factor = Math.min(1, Math.sqrt(MAX_PIXELS / (width * height)), MAX_SIDE / Math.max(width, height));
  const side = (length: number): number => Math.max(1, Math.round(length * factor));
  const small = upright(resize(original, side(width), side(height), SamplingFilter.Triangle), orientation);
  return {
    image: {
      type: 'image',
      mediaType: 'image/jpeg',
      data: Buffer.from(small.get_bytes_jpeg(QUALITY)).toString('base64'),
    },
    from: orientation > 4 ? `${height}x${width}` : `${width}x${height}`,
    to: `${small.get_width()}x${small.get_height()}`,
  };
}

/** A camera stores the pixels as its sensor lay, and in Exif's tag 0x0112 how to turn them. */
function orientationOf(bytes: Buffer): number {
  const exif = bytes.subarray(0, 4096).indexOf('Exif\0\0');
  const tags = exif < 0 ? '' : bytes.toString('hex', exif, exif + 1024);
  return Number(tags.match(/(?:12010300010000000|0112000300000001000)([1-8])/)?.[1] ?? 1);
}

/** Turned as Exif says, and on white, since JPEG has no transparency. */
function upright(image: PhotonImage, orientation: number): PhotonImage {
  const [width, height, source] = [image.get_width(), image.get_height(), image.get_raw_pixels()];
  const mirrorsX = [2, 3, 7, 8].includes(orientation);
  const mirrorsY = [3, 4, 6, 7].includes(orientation);
  const transposes = orientation > 4;
  const target = new Uint8Array(source.length).fill(255);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const from = 4 * ((mirrorsY ? height - 1 - y : y) * width + (mirrorsX ? width - 1 - x : x));
      const to = 4 * (transposes ? x * height + y : y * width + x);
      const opacity = (source[from + 3] as number) / 255;
      for (let colour = 0; colour < 3; colour++)
        target[to + colour] = 255 - (255 - (source[from + colour] as number)) * opacity;
    }
  }
  return transposes ? new PhotonImage(target, height, width) : new PhotonImage(target, width, height);
}
