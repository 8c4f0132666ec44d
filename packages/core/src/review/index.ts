export { listBranch } from './branch.ts';
export { isGenerated } from './generated.ts';
export { changedFile, type FilePair, readNow, sameSide } from './pair.ts';
export { pullRequest } from './pull-request.ts';
export { type History, listRecorded, requireDone, resetFile, revertHunk, undoFile } from './recorded.ts';
