import type { Feature } from './host.ts';

export const lsp: Feature = () => ({});
