export type { PluginContext, PluginExtension } from './module.ts';
export { mayComeFrom, originOf } from './origin.ts';
export { readPlugins } from './plugin.ts';

// Most starts need neither.
export const pluginModules = () => import('./module.ts');
export const pluginInstaller = () => import('./install.ts');
