export { createWorktree } from './create.ts';
export { dropWorktreesOf, type Merge, Worktree } from './worktree.ts';
