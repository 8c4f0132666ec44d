export { writeAtomically } from './atomic.ts';
export { forgetLastStat, installedPath } from './installed.ts';
export { isRecord, listFolder, readJsonFile, readTextFile } from './read.ts';
export { newSpillPath, spillFolder } from './spill.ts';
