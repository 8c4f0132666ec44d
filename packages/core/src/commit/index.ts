export { parseCommitFlags, parsePullRequestFlags } from './flags.ts';
export type { CommitPorts } from './ports.ts';
export { briefPullRequest, pullRequestTool } from './pull-request.ts';
export { briefCommit, commitTool } from './tool.ts';
