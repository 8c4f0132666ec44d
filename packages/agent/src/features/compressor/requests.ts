import type { ModelInfo } from '@tongs/foundation';
import { estimateTokens } from '@tongs/foundation/tokenizer';
import { clip } from './clip.ts';

/**
 * The user's messages that survive word for word, in their order. The latest and the first come first,
 * since they set the task, then the others from the newest back. One that is too long makes way for shorter ones.
 */
export function keptRequests(requests: string[], budget: number, family: ModelInfo['family']): string[] {
  const distinct = requests.filter((request, index) => index === 0 || requests.indexOf(request, index + 1) < 0);
  const kept = new Map<number, string>();
  const last = distinct.length - 1;
  let room = budget;
  for (const index of [last, 0, ...Array.from(distinct.keys()).reverse()]) {
    const request = distinct[index];
    if (request === undefined || kept.has(index)) continue;
    // The latest has a budget of its own.
    const text =
      index === last ? clip(request, 2 * budget, family) : index === 0 ? clip(request, budget / 2, family) : request;
    const tokens = index === last ? 0 : estimateTokens(text, family) + 2;
    if (tokens > room) continue;
    room -= tokens;
    kept.set(index, text);
  }
  return [...kept].sort(([a], [b]) => a - b).map(([, text]) => text);
}
