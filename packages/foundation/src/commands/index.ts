export type { Analysis, Arg, PathUse, SimpleCommand } from './analysis.ts';
export { DISCARDS } from './table/git.ts';
export { analyse } from './walk.ts';
