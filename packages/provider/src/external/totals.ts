import { NO_TOKENS, type Usage } from '@tongs/foundation';

/** What a running total has grown by. One that fell was started afresh. */
export function growth(total: Usage, earlier: Usage = NO_TOKENS): Usage {
  const grown = (now: number, before = 0): number => (now < before ? now : now - before);
  return {
    input: grown(total.input, earlier.input),
    output: grown(total.output, earlier.output),
    cacheRead: grown(total.cacheRead, earlier.cacheRead),
    cacheWrite: grown(total.cacheWrite, earlier.cacheWrite),
    costUsd: total.costUsd === undefined ? undefined : grown(total.costUsd, earlier.costUsd),
  };
}
