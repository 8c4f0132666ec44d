export { formatCount, formatPercent, formatPrice, formatUsd, TOTALS_COLUMNS } from './format.ts';
export { cacheHitRate, costUsd, type Filter, type Grouping, type Totals, today, UsageLedger } from './ledger.ts';
