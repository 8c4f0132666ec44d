import type { Feature } from './host.ts';

export const mentions: Feature = () => ({});
