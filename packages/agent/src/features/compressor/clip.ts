import type { ModelInfo } from '@tongs/foundation';
import { estimateTokens } from '@tongs/foundation/tokenizer';

/** The start and the end of `text` in about `budget` tokens, with `gap` between them. */
export function clip(text: string, budget: number, family: ModelInfo['family'], gap = '[…]'): string {
  const tokens = estimateTokens(text, family);
  if (tokens <= budget) return text;
  const half = Math.max(1, Math.floor((text.length * budget) / tokens / 2));
  return `${text.slice(0, half)}\n${gap}\n${text.slice(-half)}`.toWellFormed();
}
