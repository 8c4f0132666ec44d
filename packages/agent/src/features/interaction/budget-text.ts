import { UserError } from '@tongs/foundation';

export interface Limit {
  usd?: number;
  tokens?: number;
}

const SCALES: Record<string, number> = { k: 1e3, m: 1e6 };

export function formatLimit({ usd, tokens }: Limit = {}): string {
  return [usd && `$${usd}`, tokens && `${tokens} tokens`].filter(Boolean).join(' and ') || 'none';
}

/** Reads what `formatLimit` writes, and shorter forms such as `5` and `200k tokens`. */
export function parseLimit(text: string): Limit | undefined {
  if (/^(none|off)$/i.test(text)) return undefined;
  const limit: Limit = {};
  for (const part of text.toLowerCase().split(/\s+and\s+/)) {
    const [, usd] = part.match(/^\$?(\d*\.?\d+)\s*(?:usd|\$)?$/) ?? [];
    const [, count, scale = ''] = part.match(/^(\d*\.?\d+)\s*([km]?)\s*tokens$/) ?? [];
    if (Number(usd) > 0) limit.usd = Number(usd);
    else if (Number(count) > 0) limit.tokens = Math.ceil(Number(count) * (SCALES[scale] ?? 1));
    else
      throw new UserError(`"${text}" is not a budget. Give an amount above 0, such as $2.50 or 500k tokens, or none.`);
  }
  return limit;
}
