import type { Feature } from './host.ts';

export const plans: Feature = () => ({});
