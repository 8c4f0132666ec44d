export { endGroup, spawnOwned } from './owned.ts';
