import type { Feature } from './host.ts';

export const commandHooks: Feature = () => ({});
