import { existsSync } from 'node:fs';
import { ProjectCheckpoints } from '@tongs/core/checkpoints';
import { adoptTree, type FormerTree } from '@tongs/foundation/project';
import type { Settings, Workspace } from '@tongs/foundation/settings';

type Where = Pick<Workspace, 'tree' | 'home' | 'userHome' | 'env' | 'database' | 'warn'>;

/** Takes over what is stored under the tree's earlier names and its subfolders. */
export async function adoptFormerTrees(former: FormerTree[], where: Where, settings: Settings): Promise<void> {
  for (const tree of former) {
    // What a call had changed when tongs was killed can be told only from the folder that it was started in.
    if (tree.folder && existsSync(tree.root)) await new ProjectCheckpoints({ ...where, tree, settings }).recover();
    adoptTree(where.database, where.tree, tree);
  }
}
