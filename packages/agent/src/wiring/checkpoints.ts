import type { Checkpoints } from '@tongs/foundation';
import type { Feature } from './host.ts';
import type { Basics } from './services.ts';

export function wireCheckpoints(_basics: Basics): Checkpoints {
  return { begin: async () => ({ end: async () => [] }) };
}

export const undo: Feature = () => ({});
