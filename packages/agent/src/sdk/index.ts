// The public entry of the `tongs` package.
export type { PluginContext, PluginExtension } from '@tongs/core/plugins';
export type * from '@tongs/foundation';
export { defineTool, ModelError, ToolError, UserError } from '@tongs/foundation';
export { type Agent, createAgent } from '../create-agent.ts';
export type { AgentOptions } from '../options.ts';
export * as z from './schema.ts';
