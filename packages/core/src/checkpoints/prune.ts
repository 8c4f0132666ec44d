import type { Database } from '@tongs/foundation/storage';
import type { Ledger } from './ledger.ts';
import { forgetTree, loadFolders } from './saved-tree.ts';
import { oidOf } from './state.ts';
import type { BlobStore } from './store.ts';

/** Pruning goes well below the cap, so that it is rare. */
const SHARE_KEPT = 0.7;

/**
 * Keeps what fits of, in this order: the tree in use, the newest requests, and other projects' trees, which
 * only save time. A pruned request stays in the ledger, so that undo can name what it no longer has.
 */
export async function prune(
  store: BlobStore,
  database: Database,
  ledger: Ledger,
  root: string,
  cap: number,
): Promise<void> {
  ledger.dropDeletedConversations();
  const treeOf = (tree: string): { tree?: string; oids: string[] } => ({
    tree,
    oids: [...loadFolders(database, tree).values()].flat().flatMap(({ state }) => oidOf(state) ?? []),
  });
  const others = database.all<{ root: string }>('SELECT root FROM turns WHERE root != ? ORDER BY alive_at DESC', root);
  const groups = [
    treeOf(root),
    ...ledger.contentsByAge().map((oids) => ({ tree: undefined, oids })),
    ...others.map((other) => treeOf(other.root)),
  ];
  const sizes = await store.sizes(
    groups.flatMap(({ oids }) => oids),
    'objectsize:disk',
  );

  const kept = new Set<string>();
  let room = cap * SHARE_KEPT;
  for (const { tree, oids } of groups) {
    const added = [...new Set(oids)].filter((oid) => sizes.has(oid) && !kept.has(oid));
    const size = added.reduce((sum, oid) => sum + (sizes.get(oid) ?? 0), 0);
    if (size <= room) {
      room -= size;
      for (const oid of added) kept.add(oid);
    } else if (tree) forgetTree(database, tree);
  }
  await store.keepOnly([...kept]);
}
