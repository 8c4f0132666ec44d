import { statSync } from 'node:fs';
import type { Database } from '@tongs/foundation/storage';
import type { Ledger } from './ledger.ts';
import { forgetTree } from './saved-tree.ts';
import type { BlobStore } from './store.ts';

/** Pruning goes well below the cap, so that it is rare. */
const SHARE_KEPT = 0.7;
/** Each column that names contents. */
const USERS = { changes: 'change', undos: 'data', tree_folders: 'entries', worktrees: 'base', turns: 'command' };

const oidsIn = (json: string): string[] => json.match(/(?<="(?:oid|index|packedRefs)":")\w+/g) ?? [];

export function removeUnneeded(store: BlobStore, database: Database, oids: Iterable<string>): void {
  for (const oid of oids) {
    const isNamedBy = ([table, column]: string[]) =>
      database.get(`SELECT 1 FROM ${table} WHERE instr(${column}, ?)`, oid);
    if (!Object.entries(USERS).some(isNamedBy)) store.remove(oid);
  }
}

/**
 * Always keeps the tree in use, what unfinished work needs, and the newest request. Then come older requests, up to the
 * first that does not fit, and other projects' trees, which only save time. A pruned request stays in the ledger, so
 * that undo can name what it no longer has. Returns the newest request if the store is still too full.
 */
export async function prune(
  store: BlobStore,
  database: Database,
  ledger: Ledger,
  root: string,
  cap: number,
): Promise<number | undefined> {
  ledger.dropDeletedConversations();
  const textOf = (sql: string, ...values: string[]): string =>
    database
      .all<{ json: string | null }>(sql, ...values)
      .map(({ json }) => json)
      .join();
  const treeOf = (tree: string): string => textOf('SELECT entries AS json FROM tree_folders WHERE root = ?', tree);
  const others = database.all<{ root: string; command: string | null }>(
    'SELECT root, command FROM turns WHERE root != ? ORDER BY alive_at DESC',
    root,
  );
  const records = ledger.recordsByAge();
  const requestId = records[0]?.requestId;
  const newest = records.filter((each) => each.requestId === requestId).map(({ json }) => json);
  const unfinished = others.flatMap((other) => (other.command ? [other.command, treeOf(other.root)] : []));
  const needed = [treeOf(root), textOf('SELECT base AS json FROM worktrees'), ...unfinished, ...newest].join();
  const trees = others.map((other) => ({ root: other.root, json: treeOf(other.root) }));
  const all = [needed, ...[...records, ...trees].map(({ json }) => json)];
  const sizes = await store.sizesOnDisk(all.flatMap(oidsIn));

  const [kept, asides] = [new Set<string>(), new Set<string>()];
  let room = cap * SHARE_KEPT;
  const keep = (json: string, always = false): boolean => {
    const added = [...new Set(oidsIn(json))].filter((oid) => sizes.has(oid) && !kept.has(oid));
    const files = (json.match(/(?<="version":")[^"]+/g) ?? []).map((version) => store.asidePath(version));
    let size = added.reduce((sum, oid) => sum + (sizes.get(oid) ?? 0), 0);
    for (const file of new Set(files))
      if (!asides.has(file)) size += statSync(file, { throwIfNoEntry: false })?.size ?? 0;
    if (size > Math.max(room, 0) && !always) return false;
    room -= size;
    for (const oid of added) kept.add(oid);
    for (const file of files) asides.add(file);
    return true;
  };
  keep(needed, true);
  const overfilled = room < 0;
  records.every(({ json }) => keep(json));
  for (const tree of trees) if (!keep(tree.json)) forgetTree(database, tree.root);
  await store.keepOnly([...kept], [...asides]);
  return overfilled ? requestId : undefined;
}
