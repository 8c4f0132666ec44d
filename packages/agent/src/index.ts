export { type Agent, createAgent } from './create-agent.ts';
export type { AgentOptions } from './options.ts';
export { openWorkspace } from './wiring/workspace.ts';
