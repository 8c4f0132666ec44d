import type { Extension, Plugin } from '@tongs/foundation';
import type { Workspace } from '@tongs/foundation/settings';
import type { AgentOptions } from '../options.ts';
import type { Basics } from './services.ts';

export async function findPlugins(_workspace: Workspace, _options: AgentOptions): Promise<Plugin[]> {
  return [];
}

/** What the plugins' JavaScript modules register. */
export async function pluginExtensions(_basics: Basics): Promise<Extension[]> {
  return [];
}
