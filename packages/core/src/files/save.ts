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
import { randomHex } from '@tongs/foundation/random';

/** The folder takes no new file, the owner cannot be kept, or the file is a mount point. */
const CANNOT_SWAP = new Set(['EACCES', 'EPERM', 'EROFS', 'EBUSY']);

/**
 * Writes one of the user's files, keeping its mode, owner and hard links. A complete copy is swapped in, so
 * that a crash leaves either version whole. `path` must not be a symbolic link.
 */
export function saveFile(path: string, bytes: Buffer, mode?: number): void {
  const old = statSync(path, { throwIfNoEntry: false });
  if (!old) mkdirSync(dirname(path), { recursive: true });
  const copy = join(dirname(path), `.tongs-${randomHex(12)}.tmp`);
  try {
    writeCopy(copy, bytes, old, mode ?? old?.mode);
    // A swap would part the file from its other names. The copy has proved that there is room, and outlasts a crash.
    if (old && old.nlink > 1) overwrite(path, bytes, mode);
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

function writeCopy(path: string, bytes: Buffer, old: Stats | undefined, mode: number | undefined): void {
  const file = openSync(path, 'wx', mode === undefined ? 0o666 : 0o600);
  try {
    writeFileSync(file, bytes);
    const { uid, gid } = fstatSync(file);
    if (old && (old.uid !== uid || old.gid !== gid)) fchownSync(file, old.uid, old.gid);
    if (mode !== undefined) fchmodSync(file, mode);
    if (old) fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

function overwrite(path: string, bytes: Buffer, mode: number | undefined): void {
  const file = openSync(path, 'r+');
  try {
    writeFileSync(file, bytes);
    ftruncateSync(file, bytes.length);
    if (mode !== undefined && mode !== (fstatSync(file).mode & 0o7777)) fchmodSync(file, mode);
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}
