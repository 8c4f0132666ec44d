import { chmodSync, constants, type Stats } from 'node:fs';
import { permits, statOf } from './inspect.ts';
import { onDisk } from './raw-names.ts';

const LISTING = constants.R_OK | constants.X_OK;
const forOwner = (rights: number): number => rights << 6;

/** Whether a folder that had this mode has only been opened. */
export const isUnlocked = (mode: number, now: Stats): boolean =>
  (mode | forOwner(LISTING)) !== mode && (now.mode & 0o7777) === (mode | forOwner(LISTING));

/** A slip such as `chmod -R 644` locks the owner out of a folder. To see what else happened there, it is opened for a while. */
export class UnlockedFolders {
  readonly #opened = new Map<string, Stats>();

  /** Parents come first. Returns whether it was locked. */
  open(path: string, stats = statOf(path), rights = LISTING): boolean {
    if (!stats || (stats.mode | forOwner(rights)) === stats.mode) return false;
    if (stats.uid !== process.getuid?.() || permits(path, rights)) return false;
    chmodSync(onDisk(path), stats.mode | forOwner(rights));
    if (!this.#opened.has(path)) this.#opened.set(path, stats);
    return true;
  }

  lockAgain(except = new Set<string>()): void {
    for (const [path, { ino, mode }] of [...this.#opened].reverse())
      if (!except.has(path) && statOf(path)?.ino === ino) chmodSync(onDisk(path), mode);
  }
}
