import {
  closeSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { codeOf } from '@tongs/foundation';
import { onDisk } from '@tongs/foundation/paths';
import { randomHex } from '@tongs/foundation/random';
import { type Attributes, attributesOf, setAttributes } from './attributes.ts';

/** The folder takes no new file, the owner or an attribute cannot be kept, or the file is a mount point. */
const CANNOT_SWAP = new Set(['EACCES', 'EPERM', 'EROFS', 'EBUSY']);

/** A swap would part a file from its other names. On macOS it would drop the ACL, which cannot be copied from Node. */
export const losesBySwap = ({ nlink }: Stats): boolean => nlink > 1 || process.platform === 'darwin';

/**
 * Writes one of the user's files, keeping its mode, owner, ACL, attributes and hard links. A complete copy is
 * swapped in, so that a crash leaves either version whole. `path` must not be a symbolic link.
 */
export function saveFile(path: string, bytes: Buffer, mode?: number): void {
  const old = statSync(path, { throwIfNoEntry: false });
  if (!old) mkdirSync(dirname(path), { recursive: true });
  const copy = join(dirname(path), `.tongs-${randomHex(12)}.tmp`);
  try {
    writeCopy(copy, bytes, { old, mode: mode ?? old?.mode, attributes: old && (attributesOf(path) ?? {}) });
    // The copy has proved that there is room, and outlasts a crash.
    if (old && losesBySwap(old)) overwrite(path, bytes, mode);
    else return void renameSync(copy, path);
  } catch (error) {
    if (old && CANNOT_SWAP.has(codeOf(error) ?? '')) overwrite(path, bytes, mode);
    else {
      rmSync(copy, { force: true });
      throw error;
    }
  }
  rmSync(copy, { force: true });
}

/** Writes a new file that is to take the place of `old`. */
export function writeCopy(
  path: string,
  bytes: Buffer,
  { old, mode, attributes }: { old?: Stats; mode?: number; attributes?: Attributes },
): void {
  const file = openSync(onDisk(path), 'wx', mode === undefined ? 0o666 : 0o600);
  try {
    writeFileSync(file, bytes);
    const { uid, gid } = fstatSync(file);
    if (old && (old.uid !== uid || old.gid !== gid)) fchownSync(file, old.uid, old.gid);
    if (attributes) setAttributes(path, attributes);
    if (mode !== undefined) fchmodSync(file, mode);
    if (old) fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

export function overwrite(path: string, bytes: Buffer, mode: number | undefined): void {
  const file = openSync(onDisk(path), 'r+');
  try {
    writeFileSync(file, bytes);
    ftruncateSync(file, bytes.length);
    if (mode !== undefined && mode !== (fstatSync(file).mode & 0o7777)) fchmodSync(file, mode);
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}
