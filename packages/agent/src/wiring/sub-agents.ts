import type { Feature } from './host.ts';

export const subAgents: Feature = () => ({});
