export { WatchedChild } from './child.ts';
export { ProcessFamily } from './family.ts';
export {
  differingEntries,
  type GitCall,
  type GitSetting,
  git,
  gitNow,
  gitSettings,
  pathOfEntry,
  recordsOf,
  tryGit,
} from './git.ts';
export { addedLines, PLAIN_DIFF } from './git-patch.ts';
export { endGroup, spawnOwned } from './owned.ts';
export { nestingOf, withoutOwners } from './reaper.ts';
export { findProgram, type ProgramResult, runProgram } from './run.ts';
