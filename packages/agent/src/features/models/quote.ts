import { type ModelInfo, type ModelRequest, NO_TOKENS, type Usage, UserError } from '@tongs/foundation';
import { requestTokens } from '@tongs/provider/gateway';

/** The tokenizer is an estimate, which a limit must not depend on. */
const MARGIN = 1.1;

export type CostOf = (model: string, usage: Usage) => number | undefined;

/** What a request will take from a budget: for its input, and for each token of its reply. */
export interface Quote {
  input: number;
  perOutput: number;
}

export function requirePrice({ name }: ModelInfo, costOf: CostOf): void {
  if (costOf(name, NO_TOKENS) !== undefined) return;
  throw new UserError(
    `${name} has no known price, so a budget in dollars cannot hold. Give it one in the settings, in dollars per million tokens: "models": {"${name}": {"price": {"input": 3, "output": 15}}}. Or set a budget in tokens.`,
  );
}

/** The shortest life of a provider's cache. */
const CACHE_MS = 5 * 60_000;
/** By a history's first message, which a resume or a compaction replaces. */
const lastSent = new WeakMap<object, number>();

export const noteSent = ({ messages }: ModelRequest): void => void lastSent.set(messages[0] ?? {}, Date.now());

/** Only what this process has lately put into the cache is taken to be there. */
export function quoteFor(request: ModelRequest, unit: 'usd' | 'tokens', costOf: CostOf): Quote {
  const { model, messages } = request;
  const last = messages.findLast((message) => message.role === 'assistant');
  const isWarm = Date.now() - (lastSent.get(messages[0] ?? {}) ?? 0) < CACHE_MS;
  const { cacheRead, cacheWrite } = isWarm && last?.model === model.name ? last.usage : NO_TOKENS;
  const cached = cacheRead + cacheWrite;
  const fresh = Math.max(0, requestTokens(request) - cached) * MARGIN;
  if (unit === 'tokens') return { input: cached + fresh, perOutput: 1 };
  requirePrice(model, costOf);
  const cost = (output: number): number =>
    costOf(model.name, { ...NO_TOKENS, cacheRead: cached, cacheWrite: fresh, output }) ?? 0;
  return { input: cost(0), perOutput: cost(1) - cost(0) };
}
