import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

const room = new ArrayBuffer(0, { maxByteLength: 2 ** 26 });

/**
 * A file's bytes, good until the next call. A buffer for each chunk would leave 1 MB of holes in the C heap of an idle
 * tongs, while this one gives its pages back.
 */
export function borrowBytes(path: string): Buffer {
  const file = openSync(path, 'r');
  try {
    const { size } = fstatSync(file);
    if (!room.byteLength) setImmediate(() => room.resize(0)).unref();
    if (size > room.byteLength) room.resize(size);
    const bytes = Buffer.from(room, 0, size);
    let filled = 0;
    for (let count = 1; count && filled < size; filled += count)
      count = readSync(file, bytes, filled, size - filled, null);
    return bytes.subarray(0, filled);
  } finally {
    closeSync(file);
  }
}
