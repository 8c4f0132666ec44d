export { adoptTree } from './adopt.ts';
export { configFoldersOf, findPlace, nameInTree, rootsAround, runsIn, treeFolderOf } from './place.ts';
export { addWorktree, type FormerTree, openTree, removeTree, treeById } from './trees.ts';
