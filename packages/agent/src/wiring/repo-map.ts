import type { Feature } from './host.ts';

export const repoMap: Feature = () => ({});
