import { createHash } from 'node:crypto';

export const blobHeader = (bytes: Buffer): Buffer => Buffer.from(`blob ${bytes.length}\0`);

/** The id that git gives these bytes. */
export const hashBlob = (bytes: Buffer): string =>
  createHash('sha1').update(blobHeader(bytes)).update(bytes).digest('hex');
