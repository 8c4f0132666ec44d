import type { Feature } from './host.ts';

export const context: Feature = () => ({});
