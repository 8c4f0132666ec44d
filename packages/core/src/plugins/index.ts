export { readPlugins } from './plugin.ts';

export const pluginModules = () => import('./module.ts');
