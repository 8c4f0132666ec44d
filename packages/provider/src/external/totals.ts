import { NO_TOKENS, type Usage } from '@tongs/foundation';

/** What a running total has grown by. One that fell was started afresh. */
export function growth(total: Usage, earlier: Usage = NO_TOKENS): Usage {
  const grown = (now: number, before = 0): number => (now < before ? now : now - before);
  return {
    ...combined(total, earlier, grown),
    costUsd: total.costUsd === undefined ? undefined : grown(total.costUsd, earlier.costUsd),
  };
}

const combined = (a: Usage, b: Usage, how: (a: number, b: number) => number): Usage => ({
  input: how(a.input, b.input),
  output: how(a.output, b.output),
  cacheRead: how(a.cacheRead, b.cacheRead),
  cacheWrite: how(a.cacheWrite, b.cacheWrite),
});

export const plus = (a: Usage, b: Usage): Usage => combined(a, b, (x, y) => x + y);

/** The tokens of a total that have not been counted. */
export const beyond = (total: Usage, counted: Usage): Usage => combined(total, counted, (x, y) => Math.max(0, x - y));
