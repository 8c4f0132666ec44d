import type { Feature } from './host.ts';

export const mcp: Feature = () => ({});
