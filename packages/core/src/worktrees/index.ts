export type { Change } from '../checkpoints/state.ts';
export { BlobStore } from '../checkpoints/store.ts';
export { markConflicts, stillMarked } from './conflicts.ts';
export { createWorktree } from './create.ts';
export { takeBack } from './undo.ts';
export { dropWorktreesOf, type Merge, Worktree } from './worktree.ts';
