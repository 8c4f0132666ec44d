// What was stored under another tree becomes this one's.
import { isAbsolute, join, relative } from 'node:path';
import type { Tree } from '../contracts/scope.ts';
import { isInside } from '../paths/index.ts';
import type { Database } from '../storage/index.ts';
import { storedTrust, storeTrust } from '../trust/stored.ts';
import type { FormerTree } from './trees.ts';

export function adoptTree(database: Database, tree: Tree, former: FormerTree): void {
  database.transaction(() => {
    // Another tongs may have been quicker.
    if (!database.run('DELETE FROM trees WHERE id = ?', former.id).changes) return;
    if (former.folder) renameRecordedPaths(database, tree, former);
    const moveFolder = "UPDATE plans SET folder = trim(? || '/' || folder, '/') WHERE tree_id = ?";
    database.run(moveFolder, former.folder, former.id);
    for (const table of ['conversations', 'changes', 'undos', 'plans', 'jobs'])
      database.run(`UPDATE ${table} SET tree_id = ? WHERE tree_id = ?`, tree.id, former.id);
    database.run('UPDATE trees SET parent_id = ? WHERE parent_id = ?', tree.id, former.id);
    if (former.root !== tree.root) database.run('DELETE FROM tree_folders WHERE root = ?', former.root);
    if (former.project === former.root && former.project !== tree.project) adoptProject(database, tree, former);
  });
}

/** A change names its path from the top of its tree, or in full if it lies outside. */
function renameRecordedPaths(database: Database, { root }: Tree, { id, folder }: FormerTree): void {
  const renamed = (key: string, value: unknown): unknown => {
    if (key !== 'path' || typeof value !== 'string') return value;
    if (!isAbsolute(value)) return join(folder, value);
    return isInside(value, root) ? relative(root, value) : value;
  };
  for (const [table, column] of Object.entries({ changes: 'change', undos: 'data' })) {
    const select = `SELECT id, ${column} AS json FROM ${table} WHERE tree_id = ? AND ${column} IS NOT NULL`;
    for (const row of database.all<{ id: number; json: string }>(select, id)) {
      const json = JSON.stringify(JSON.parse(row.json, renamed));
      database.run(`UPDATE ${table} SET ${column} = ? WHERE id = ?`, json, row.id);
    }
  }
}

function adoptProject(database: Database, { project }: Tree, former: FormerTree): void {
  const trust = storedTrust(database, former.project);
  const own = storedTrust(database, project);
  // Of two answers that differ, the project's stands, and the folder's files are asked about again.
  if (trust && (!own || own.trusted === trust.trusted)) {
    const digests = Object.entries(trust.digests).map(([name, digest]) => [join(former.folder, name), digest]);
    storeTrust(database, project, { ...trust, stamp: '', digests: Object.fromEntries(digests) });
  }
  database.run('DELETE FROM trust WHERE project = ?', former.project);
  for (const table of ['trees', 'grants', 'program_trust', 'rebuildable']) {
    database.run(`UPDATE OR IGNORE ${table} SET project = ? WHERE project = ?`, project, former.project);
    database.run(`DELETE FROM ${table} WHERE project = ?`, former.project);
  }
}
