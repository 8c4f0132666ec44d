import type { ModelError } from '@tongs/foundation';

const FIRST_DELAY_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;
const LONGEST_WAIT_MS = 10 * 60_000;
/** With another model to go on with, waiting long makes no sense. */
const WITH_FALLBACK = { retries: 2, waitMs: 30_000 };

interface Circumstances {
  /** Counted from 1. */
  failures: number;
  maxRetries: number;
  hasFallback: boolean;
  /** An endpoint that has never answered is more likely wrong than down. */
  hasAnswered: boolean;
}

/** How long to wait before trying again. Nothing if that would not help. */
export function retryDelay({ kind, retryAfterMs }: ModelError, circumstances: Circumstances): number | undefined {
  const { failures, maxRetries, hasFallback, hasAnswered } = circumstances;
  const passes = kind === 'transient' || kind === 'rate_limit' || (kind === 'unreachable' && hasAnswered);
  if (!passes || failures > Math.min(maxRetries, hasFallback ? WITH_FALLBACK.retries : maxRetries)) return undefined;
  if (retryAfterMs !== undefined) {
    return retryAfterMs > (hasFallback ? WITH_FALLBACK.waitMs : LONGEST_WAIT_MS) ? undefined : retryAfterMs;
  }
  // Rate limits count by the minute. The jitter keeps sub-agents from coming back together.
  const first = kind === 'rate_limit' ? 4 * FIRST_DELAY_MS : FIRST_DELAY_MS;
  return Math.round(Math.min(first * 2 ** (failures - 1), LONGEST_BACKOFF_MS) * (1 + Math.random() / 4));
}

export interface SilenceLimits {
  /** Until the first text or call: reading the prompt and reasoning can both be silent. */
  firstMs: number;
  laterMs: number;
}

/** Some servers hold a long call back until it is whole, so each failure allows the next try more time. */
export function silenceLimits(
  stallSeconds: number,
  { local, holdsCalls }: { local: boolean; holdsCalls?: boolean },
  failures: number,
): SilenceLimits {
  const ms = stallSeconds * 1000 * 2 ** Math.min(failures, 2);
  // A slow machine takes most of an hour over a long file.
  if (holdsCalls) return { firstMs: ms * 80, laterMs: ms * 80 };
  return local ? { firstMs: ms * 16, laterMs: ms * 16 } : { firstMs: ms * 4, laterMs: ms };
}
