import type { Feature } from './host.ts';

export const skills: Feature = () => ({});
