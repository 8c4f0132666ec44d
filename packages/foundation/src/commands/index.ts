export type { PathUse, SimpleCommand, Use } from './analysis.ts';
export { DISCARDS } from './table/git.ts';
export { analyse } from './walk.ts';
