export { ProcessFamily } from './family.ts';
export { endGroup, spawnOwned } from './owned.ts';
