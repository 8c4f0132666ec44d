import { chmodSync, type Stats } from 'node:fs';
import { canList, onDisk } from '@tongs/foundation/paths';
import { statHere } from './capture.ts';

const LISTING = 0o500;

/** Whether a folder that had this mode has only been opened. */
export const isUnlocked = (mode: number, now: Stats): boolean =>
  (mode & LISTING) !== LISTING && (now.mode & 0o7777) === (mode | LISTING);

/** A slip such as `chmod -R 644` locks the owner out of a folder. To see what else happened there, it is opened for a while. */
export class UnlockedFolders {
  readonly #modes = new Map<string, number>();

  /** Parents come first. */
  open(path: string, { mode, uid }: Stats): void {
    if ((mode & LISTING) === LISTING || uid !== process.getuid?.() || canList(path)) return;
    chmodSync(onDisk(path), mode | LISTING);
    this.#modes.set(path, mode & 0o7777);
  }

  lockAgain(except = new Set<string>()): void {
    for (const [path, mode] of [...this.#modes].reverse())
      if (!except.has(path) && statHere(path)?.isDirectory()) chmodSync(onDisk(path), mode);
  }
}
