import type { Feature } from './host.ts';

export const files: Feature = () => ({});
