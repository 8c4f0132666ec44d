import type { Feature } from './host.ts';

export const web: Feature = () => ({});
