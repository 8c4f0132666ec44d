export { fileDiff, unifiedDiff } from './file-diff.ts';
export { lineChanges, splitLines } from './lines.ts';
export { mergeText } from './merge.ts';
