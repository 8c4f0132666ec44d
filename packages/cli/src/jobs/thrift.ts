import { reclaimMemory } from '../tui/reclaim.ts';

const QUIET_MS = 300;
const WORTH_BYTES = 3 * 2 ** 20;

/**
 * Jobs come by the dozen and mostly wait, so each gives memory back when it does: about 15%.
 * Returns the function to call whenever something happens.
 */
export function reclaimWhenQuiet(): () => void {
  let after = 0;
  const timer = setTimeout(async () => {
    if (process.memoryUsage.rss() - after < WORTH_BYTES) return;
    await reclaimMemory();
    after = process.memoryUsage.rss();
  }, QUIET_MS).unref();
  return () => timer.refresh();
}
