import { setTimeout as sleep } from 'node:timers/promises';
import { type AgentScope, type Failure, type HookContext, type HookResult, ModelError } from '@tongs/foundation';

const FIRST_DELAY_MS = 2000;
const LONGEST_DELAY_MS = 5 * 60_000;
const LONGEST_OUTAGE_MS = 24 * 60 * 60_000;

/** It lasts for as long as the conversation does not move. */
const outages = new WeakMap<AgentScope, { head: number | undefined; since: number; waits: number }>();

/** Takes over when the gateway has given up on a failure that passes by itself. */
export async function waitOut(failure: Failure, { scope, signal }: HookContext): Promise<HookResult<Failure>> {
  const { error } = failure;
  if (failure.retry || !(error instanceof ModelError)) return undefined;
  const { kind, retryAfterMs } = error;
  if (!['transient', 'rate_limit', 'unreachable'].includes(kind) && !(kind === 'quota' && retryAfterMs))
    return undefined;

  const { head } = scope.conversation;
  const known = outages.get(scope);
  const outage = known && known.head === head ? known : { head, since: Date.now(), waits: 0 };
  outages.set(scope, outage);
  // The jitter keeps jobs from coming back together.
  const backoff = Math.min(FIRST_DELAY_MS * 2 ** outage.waits, LONGEST_DELAY_MS) * (1 + Math.random() / 4);
  const delayMs = Math.round(Math.max(retryAfterMs ?? 0, backoff));
  if (Date.now() + delayMs - outage.since > LONGEST_OUTAGE_MS) return undefined;

  outage.waits += 1;
  const cause = error.message.replace(/ (Gave up after|Try again) .*/s, '');
  scope.emit({ type: 'retry', attempt: outage.waits, delayMs, cause });
  await sleep(delayMs, undefined, { signal }).catch(() => {});
  return { action: 'modify', value: { ...failure, retry: true } };
}
