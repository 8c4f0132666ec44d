// Reads git's index, in the format of gitformat-index(5). No command of git's prints the times and inodes in it.
import { pathFrom } from '@tongs/foundation/paths';

const HEADER_BYTES = 12;
/** Where each field starts in an entry. */
const AT = { seconds: 0, nanoseconds: 4, inode: 20, mode: 24, size: 36, oid: 40, flags: 60, name: 62 };
const EXTENDED = 0x4000;
const ANY_FLAG_OR_STAGE = 0xf000;
const REGULAR_FILE = 0o10;

/** What git saw of a file when it last read it. Inode and size are cut to 32 bits. */
export interface IndexEntry {
  oid: string;
  changedAt: number;
  inode: number;
  size: number;
}

/** By path, the regular files that are merged and carry no flag. It may throw if the ids are not SHA-1. */
export function plainEntries(index: Buffer): Map<string, IndexEntry> {
  const entries = new Map<string, IndexEntry>();
  const [version, count] = [index.readUInt32BE(4), index.readUInt32BE(8)];
  // Parts of one string cost less than a string for each field.
  const text = index.toString('latin1');
  let [start, name] = [HEADER_BYTES, ''];
  for (let left = version <= 4 ? count : 0; left > 0; left--) {
    const flags = index.readUInt16BE(start + AT.flags);
    let at = start + AT.name + (flags & EXTENDED ? 2 : 0);
    // Version 4 says how much to drop of the name before, and gives only the rest.
    let dropped = name.length;
    if (version === 4) {
      dropped = -1;
      do dropped = (dropped + 1) * 128 + (index.readUInt8(at) & 127);
      while (index.readUInt8(at++) > 127);
    }
    const end = text.indexOf('\0', at);
    name = name.slice(0, name.length - dropped) + text.slice(at, end);
    if (!(flags & ANY_FLAG_OR_STAGE) && index.readUInt32BE(start + AT.mode) >>> 12 === REGULAR_FILE) {
      entries.set(/[\x80-\xff]/.test(name) ? pathFrom(Buffer.from(name, 'latin1')) : name, {
        oid: index.toString('hex', start + AT.oid, start + AT.flags),
        changedAt: index.readUInt32BE(start + AT.seconds) * 1000 + index.readUInt32BE(start + AT.nanoseconds) / 1e6,
        inode: index.readUInt32BE(start + AT.inode),
        size: index.readUInt32BE(start + AT.size),
      });
    }
    start = version === 4 ? end + 1 : start + ((end - start + 8) & ~7);
  }
  return entries;
}
