import { promptTokens } from '../contracts/message.ts';
import { dollars } from '../text/index.ts';
import { cacheHitRate, type Totals } from './ledger.ts';

export const formatUsd = (usd: number): string => dollars(usd, 0.1);

/** `toLocaleString` would load `Intl`. */
export const formatCount = (count: number): string => String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',');

export const formatPercent = (share: number): string => `${Math.round(share * 100)}%`;

function formatCost({ knownUsd, unpriced }: Totals): string {
  if (!unpriced) return formatUsd(knownUsd);
  return knownUsd ? `${formatUsd(knownUsd)} + unknown` : 'unknown';
}

const formatRate = (usd: number): string => `$${usd}`.replace(/\.\d$/, '$&0');

/** Input and output rates, per million tokens. */
export const formatPrice = (price: { input: number; output: number } | null): string =>
  price ? `${formatRate(price.input)} / ${formatRate(price.output)}` : 'unknown';

export const TOTALS_COLUMNS: Record<string, (totals: Totals) => string> = {
  Requests: (totals) => formatCount(totals.requests),
  Input: (totals) => formatCount(promptTokens(totals)),
  Output: (totals) => formatCount(totals.output),
  'Cache hits': (totals) => formatPercent(cacheHitRate(totals)),
  Cost: formatCost,
};
