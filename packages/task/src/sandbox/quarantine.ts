import { cpSync, lstatSync, mkdirSync, readlinkSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { messageOf } from '@tongs/foundation';
import { isInside, UnlockedFolders } from '@tongs/foundation/paths';
import { randomHex } from '@tongs/foundation/random';
import { liveParts } from './live-parts.ts';

const ALL_RIGHTS = 0o7;

/**
 * A mount can guard only a path that exists. This guards the others without leaving placeholders:
 * a protected path that appears while a confined command runs is moved out of the project.
 */
export class Quarantine {
  readonly #known = new Set<string>();
  readonly #root: string;
  readonly #folder: string;

  constructor(root: string, folder: string) {
    this.#root = root;
    this.#folder = folder;
  }

  accept(paths: string[]): void {
    for (const identity of paths.map(identityOf)) if (identity) this.#known.add(identity);
  }

  /** Returns a sentence for each path that it had to move. It looks `again` in the folders that a command has locked. */
  sweep(look: (again: boolean) => { guarded: string[]; closed: string[] }): string[] {
    const unlocked = new UnlockedFolders();
    try {
      let found = look(false);
      while (
        found.closed.filter((folder) => this.#isNew(folder) && unlocked.open(folder, undefined, ALL_RIGHTS)).length
      )
        found = look(true);
      return this.#liveAmong(found.guarded).map((path) => this.#moveAside(path, unlocked));
    } finally {
      unlocked.lockAgain();
    }
  }

  #isNew(path: string): boolean {
    const identity = identityOf(path);
    return !!identity && !this.#known.has(identity);
  }

  #liveAmong(paths: string[]): string[] {
    const live = [...new Set(paths)].flatMap((path) => {
      if (!this.#isNew(path)) return [];
      // A new repository stays, since it may be the user's or hold work. It is checked again at each sweep.
      return basename(path) === '.git' ? liveParts(path, this.#root, paths) : [path];
    });
    return [...new Set(live)].filter((path) => !live.some((other) => other !== path && isInside(path, other)));
  }

  #moveAside(path: string, unlocked: UnlockedFolders): string {
    const what = `${relative(this.#root, path)} is a protected path and appeared while a sandboxed command ran`;
    const destination = join(this.#folder, randomHex(8), basename(path));
    // A rename in place disarms it at once, also if the way to tongs's folder then fails.
    const disarmed = `${path}.blocked-${randomHex(6)}`;
    try {
      unlocked.open(dirname(path), undefined, ALL_RIGHTS);
      renameSync(path, disarmed);
      mkdirSync(dirname(destination), { recursive: true, mode: 0o700 });
      cpSync(disarmed, destination, { recursive: true, verbatimSymlinks: true });
      rmSync(disarmed, { recursive: true });
      return `${what}, so it was moved to ${destination}. Creating it needs the user's approval.`;
    } catch (error) {
      return `${what}, and could not be moved out of the project (${messageOf(error)}). The user must check it.`;
    }
  }
}

/** A mounted entry is the same if it moved with its folder, or if the user saved over it. A link must lead where it did. */
function identityOf(path: string): string | undefined {
  try {
    const stats = lstatSync(path);
    const place = `${statSync(dirname(path)).ino}/${basename(path)}`;
    return stats.isSymbolicLink() ? `${place} -> ${readlinkSync(path)}` : place;
  } catch {
    return undefined;
  }
}
