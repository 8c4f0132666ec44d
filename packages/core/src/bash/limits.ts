import type { ModelInfo } from '@tongs/foundation';

const MAX_OUTPUT_CHARACTERS = 24_000;
const MAX_WAIT_MS = 3_600_000;

/** In a small window, about an eighth of what a request may hold. */
export const outputLimit = ({ contextWindow, maxOutput }: ModelInfo): number =>
  Math.max(1000, Math.min(MAX_OUTPUT_CHARACTERS, (contextWindow - maxOutput) / 2));

export const waitLimit = (askedMs: number | undefined, usualMs: number): number =>
  askedMs && askedMs > 0 ? Math.min(askedMs, MAX_WAIT_MS) : usualMs;
