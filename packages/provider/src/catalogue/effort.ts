import { EFFORTS, type Effort } from '@tongs/foundation';
import type { ModelSpec } from './specs.ts';

export const THINKING_BUDGETS: Record<Effort, number> = {
  low: 2048,
  medium: 8192,
  high: 16_384,
  xhigh: 20_480,
  max: 24_576,
};

/** The strongest level that the model takes without exceeding the wish, else its weakest. */
export function effortFor(wish: Effort | undefined, { efforts = [...EFFORTS] }: ModelSpec): Effort | undefined {
  return wish && (efforts.findLast((level) => EFFORTS.indexOf(level) <= EFFORTS.indexOf(wish)) ?? efforts[0]);
}
