import type { Feature } from './host.ts';

export const shell: Feature = () => ({});
