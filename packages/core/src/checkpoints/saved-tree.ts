import type { Database } from '@tongs/foundation/storage';
import type { Entry, Folders, ScanSetting } from './scan.ts';
import { Tree } from './tree.ts';

function loadFolders(database: Database, root: string): Folders {
  const rows = database.all<{ path: string; entries: string }>(
    'SELECT path, entries FROM tree_folders WHERE root = ?',
    root,
  );
  return new Map(rows.map(({ path, entries }) => [path, JSON.parse(entries) as Entry[]]));
}

export function forgetTree(database: Database, root: string): void {
  database.transaction(() => {
    database.run('DELETE FROM tree_folders WHERE root = ?', root);
    database.run('UPDATE turns SET revision = revision + 1 WHERE root = ?', root);
  });
}

/**
 * The project's tree, kept in the database: the next process need not read every file again, and can
 * tell what a command had changed when tongs was killed. Use it only during a turn.
 */
export class SavedTree {
  readonly #database: Database;
  readonly #setting: ScanSetting;
  readonly #key: string;
  #loaded: { tree: Tree; revision: number | undefined } | undefined;

  constructor(database: Database, setting: ScanSetting, key: string) {
    this.#key = key;
    this.#database = database;
    this.#setting = setting;
  }

  /** What `record` writes is committed with the tree, so that a change is found exactly once. */
  async use<Value>(work: (tree: Tree) => Promise<Value>, record: (value: Value) => void): Promise<Tree> {
    const root = this.#key;
    const revision = this.#database.get<{ revision: number }>(
      'SELECT revision FROM turns WHERE root = ?',
      root,
    )?.revision;
    if (!this.#loaded || this.#loaded.revision !== revision) {
      this.#loaded = { tree: new Tree(this.#setting, loadFolders(this.#database, root)), revision };
    }
    const loaded = this.#loaded;
    // What has been seen but neither recorded nor saved must be seen again.
    this.#loaded = undefined;
    const value = await work(loaded.tree);
    this.#database.transaction(() => {
      record(value);
      if (loaded.tree.unsaved.size) loaded.revision = this.#save(loaded.tree);
    });
    this.#loaded = loaded;
    return loaded.tree;
  }

  #save({ folders, unsaved }: Tree): number | undefined {
    const root = this.#key;
    const database = this.#database;
    for (const path of unsaved) {
      const entries = folders.get(path);
      if (entries) database.run('REPLACE INTO tree_folders VALUES (?, ?, ?)', root, path, JSON.stringify(entries));
      else database.run('DELETE FROM tree_folders WHERE root = ? AND path = ?', root, path);
    }
    unsaved.clear();
    const sql = 'UPDATE turns SET revision = revision + 1 WHERE root = ? RETURNING revision';
    return database.get<{ revision: number }>(sql, root)?.revision;
  }
}
