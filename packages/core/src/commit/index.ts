export { type CommitFlags, parseCommitFlags } from './flags.ts';
export { briefCommit, type CommitPorts, commitTool } from './tool.ts';
