// Which folders undo leaves out: those that can be rebuilt, and ignored ones that are too large.
import { type Rebuildable, readableEntries, rebuildableKind } from '@tongs/foundation/paths';
import type { Database } from '@tongs/foundation/storage';
import { MAX_FILE_BYTES, statOrNothing } from './capture.ts';

export interface Room {
  entries: number;
  bytes: number;
}

/** Takes a folder's share of the room, if there is enough. */
export function takeRoom(top: string, room: Room): boolean {
  let { entries, bytes } = room;
  const folders = [top];
  for (const folder of folders) {
    const inside = readableEntries(folder);
    entries -= inside.length;
    for (const entry of inside) {
      if (entries < 0 || bytes < 0) return false;
      const path = `${folder}/${entry.name}`;
      const size = (entry.isFile() && statOrNothing(path)?.size) || 0;
      if (size <= MAX_FILE_BYTES) bytes -= size;
      if (entry.isDirectory() && entry.name !== '.git' && !rebuildableKind(path)) folders.push(path);
    }
  }
  if (bytes >= 0) Object.assign(room, { entries, bytes });
  return bytes >= 0;
}

/** The paths of which the user has said that they can be rebuilt, relative to the project. */
export class RebuildableAnswers {
  readonly #database: Database;
  readonly #project: string;

  constructor(database: Database, project: string) {
    this.#database = database;
    this.#project = project;
  }

  all(): Set<string> {
    const rows = this.#database.all<{ path: string }>('SELECT path FROM rebuildable WHERE project = ?', this.#project);
    return new Set(rows.map(({ path }) => path));
  }

  add(path: string): void {
    this.#database.run('INSERT OR IGNORE INTO rebuildable VALUES (?, ?)', this.#project, path);
  }
}

export const WHY_REBUILDABLE: Record<Rebuildable, string> = {
  dependencies: 'it holds installed packages, so install them again if need be',
  build: 'it can be rebuilt',
};
