export function percentile(values, share) {
  const sorted = [...values].sort((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))];
}

export const median = (values) => percentile(values, 0.5);

/** The median milliseconds that `work` takes, after one run to warm the caches. */
export async function timed(work, runs = 5) {
  const times = [];
  for (let run = 0; run <= runs; run++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return median(times.slice(1));
}

/** Runs tongs and throws if it fails, so that a failure never becomes a time. */
export async function succeed(scratch, args, options) {
  const result = await scratch.run(args, options);
  if (result.code !== 0) throw new Error(`tongs ${args.join(' ')} failed: ${result.stderr}`);
  return result;
}
