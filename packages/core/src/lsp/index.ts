export { listServers, type ServerStatus, serverFinder } from './servers.ts';
export type { ErrorWatcher } from './watcher.ts';

/** The client loads only where a server is installed. */
export const loadLsp = () => import('./runtime.ts');
