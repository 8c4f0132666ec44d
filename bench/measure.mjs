export function percentile(values, share) {
  const sorted = [...values].sort((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))];
}

export const median = (values) => percentile(values, 0.5);

/** The milliseconds that `work` takes once. */
export async function elapsed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median of what `measure` returns, after one run to warm the caches. */
export async function sampled(measure, runs = 3) {
  const values = [];
  for (let run = 0; run <= runs; run++) values.push(await measure());
  return median(values.slice(1));
}

export const timed = (work, runs) => sampled(() => elapsed(work), runs);
