export { proxyFor } from './environment.ts';

// Most people have no proxy.
export const proxyAgents = () => import('./agent.ts');
