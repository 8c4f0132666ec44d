import { existsSync, statSync } from 'node:fs';
import { relative } from 'node:path';
import type { Tree } from '../contracts/scope.ts';
import { isInside } from '../paths/index.ts';
import type { Database } from '../storage/index.ts';
import { findPlace, type Place } from './place.ts';

interface Row extends Tree {
  folderId: string;
  parentId: number | null;
}

/** A stored tree that turns out to be this one, or its subfolder `folder`. */
export interface FormerTree extends Tree {
  folder: string;
}

const SELECT = 'SELECT id, root, project, folder_id AS folderId, parent_id AS parentId FROM trees';

/** A folder's identity on disk. It outlasts a rename, and a copy has another. */
function folderIdOf(folder: string): string {
  const { ino, birthtimeMs } = statSync(folder);
  return `${ino}-${birthtimeMs || folder}`;
}

/**
 * The tree at a place, and the stored trees that have become part of it: under an earlier name, or from when a
 * subfolder was a project of its own. `adoptTree` brings over what they hold.
 */
export function openTree(
  database: Database,
  { root, project }: Place,
  { cwd, userHome }: { cwd: string; userHome: string },
): { tree: Tree; former: FormerTree[] } {
  const [folderId, cwdId] = [folderIdOf(root), folderIdOf(cwd)];
  const keys = [folderId, cwdId, root, `${root}/`, `${root}0`];
  const near = (): Row[] =>
    database.all(`${SELECT} WHERE folder_id IN (?, ?) OR root = ? OR (root > ? AND root < ?)`, ...keys);
  const isExact = (row: Row): boolean =>
    row.folderId === folderId && row.root === root && (row.project === project || !!row.parentId);
  let rows = near();
  if (!rows.some(isExact)) {
    rows = database.transaction(() => {
      if (!near().some(isExact))
        database.run('INSERT INTO trees (root, project, folder_id) VALUES (?, ?, ?)', root, project, folderId);
      return near();
    });
  }

  const { id, parentId } = rows.find(isExact) as Row;
  if (parentId) return { tree: treeById(database, id), former: [] };
  const folderOf = (row: Row): string | undefined => {
    if (row.folderId === folderId || row.root === root) return '';
    if (row.folderId === cwdId) return relative(root, cwd);
    const isSubfolder = isInside(row.root, root) && existsSync(row.root) && findPlace(row.root, userHome).root === root;
    return isSubfolder ? relative(root, row.root) : undefined;
  };
  const former = rows.flatMap((row) => {
    const folder = row.id === id || row.parentId ? undefined : folderOf(row);
    return folder === undefined ? [] : { id: row.id, root: row.root, project: row.project, folder };
  });
  return { tree: { id, root, project }, former };
}

export function treeById(database: Database, id: number): Tree {
  const { root, project, parentId } = database.get<Row>(`${SELECT} WHERE id = ?`, id) as Row;
  return { id, root, project, parent: parentId ? treeById(database, parentId) : undefined };
}

/** Registers a copy of `parent` that tongs has made at `root`. */
export function addWorktree(database: Database, parent: Tree, root: string): Tree {
  const { project } = parent;
  const sql = 'INSERT INTO trees (root, project, folder_id, parent_id) VALUES (?, ?, ?, ?)';
  const { lastInsertRowid } = database.run(sql, root, project, folderIdOf(root), parent.id);
  return { id: lastInsertRowid, root, project, parent };
}

/** Its row stays for as long as a conversation names it. */
export function removeTree(database: Database, { id, root, parent }: Tree): void {
  database.transaction(() => {
    // A plan outlasts its worktree, and what its steps did there does not.
    database.run("DELETE FROM plan_transitions WHERE data ->> '$.trail.treeId' = ?", id);
    if (parent) database.run('UPDATE plans SET tree_id = ? WHERE tree_id = ?', parent.id, id);
    for (const table of ['worktrees', 'jobs', 'changes', 'undos'])
      database.run(`DELETE FROM ${table} WHERE tree_id = ?`, id);
    for (const table of ['turns', 'tree_folders']) database.run(`DELETE FROM ${table} WHERE root = ?`, root);
    database.run(
      'DELETE FROM trees WHERE id = ? AND NOT EXISTS (SELECT 1 FROM conversations WHERE tree_id = ?)',
      id,
      id,
    );
  });
}
