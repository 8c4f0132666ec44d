export type { PluginContext, PluginExtension } from '@tongs/core/plugins';
export { type Agent, createAgent } from './create-agent.ts';
export type { AgentOptions } from './options.ts';
export { recorderFor } from './wiring/checkpoints.ts';
export { findPlugins } from './wiring/plugins.ts';
export { previewRequest } from './wiring/preview.ts';
export { findLibrary } from './wiring/prompts.ts';
export { mapFor } from './wiring/repo-map.ts';
export { openWorkspace } from './wiring/workspace.ts';
