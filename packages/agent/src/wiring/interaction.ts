import type { Feature } from './host.ts';

export const interaction: Feature = () => ({});
