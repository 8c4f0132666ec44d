export { ProcessFamily } from './family.ts';
export { endGroup, spawnOwned } from './owned.ts';
export { nestingOf } from './reaper.ts';
export { type ProgramResult, runProgram } from './run.ts';
