import { promptTokens, type Usage } from '@tongs/foundation';

/** US dollars per million tokens. */
interface Rates {
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
}

export interface Price extends Rates {
  /** The rates for a whole request whose prompt is larger than `tokens`. */
  above?: Rates & { tokens: number };
}

export function costOf(usage: Usage, price: Price | undefined): number | undefined {
  if (!price) return undefined;
  const rates = price.above && promptTokens(usage) > price.above.tokens ? price.above : price;
  const { input, output, cacheRead = input, cacheWrite = input } = rates;
  return (
    (usage.input * input + usage.output * output + usage.cacheRead * cacheRead + usage.cacheWrite * cacheWrite) / 1e6
  );
}
