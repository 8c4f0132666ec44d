export { WatchedChild } from './child.ts';
export { ProcessFamily } from './family.ts';
export { type GitCall, type GitSetting, git, gitNow, gitSettings, recordsOf, tryGit } from './git.ts';
export { addedLines, PLAIN_DIFF } from './git-patch.ts';
export { endGroup, spawnOwned } from './owned.ts';
export { nestingOf, withoutOwners } from './reaper.ts';
export { findProgram, type ProgramResult, runProgram } from './run.ts';
