export type { Launch } from './connection.ts';
export { listServers, serverFinder } from './servers.ts';

/** The client loads only where a server is installed. */
export const loadLsp = () => import('./runtime.ts');
