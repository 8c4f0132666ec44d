import { type AgentHook, type HookContext, promptTokens, type Stop } from '@tongs/foundation';
import type { Settings } from '@tongs/foundation/settings';
import { type Filter, formatCount, formatPercent, formatUsd, today, type UsageLedger } from '@tongs/foundation/usage';

const WARNING_SHARE = 0.8;
/** Sums of prices are not exact. */
const ROUNDING = 1e-9;

interface Standing {
  /** Names the budget and its present period. */
  key: string;
  spent: number;
  /** The budget, and what the person has added to it in this run. */
  limit: number;
  budget: number;
  /** Some of the spending has no known price. */
  blind: boolean;
  source: string;
  format(amount: number): string;
  period: string;
}

const formatTokens = (count: number): string => `${formatCount(count)} tokens`;

const summary = ({ spent, limit, format, period, source }: Standing): string =>
  `${format(spent)} spent of ${format(limit)} for this ${period} (${source})`;

/** Warns at 80% of a budget, and at 100% lets no request pass unless a person says so. */
export class Budgets implements AgentHook {
  readonly name = 'budget';
  readonly #ledger: UsageLedger;
  readonly #settings: Pick<Settings, 'budget'>;
  readonly #flagUsd: number | undefined;
  readonly #raisedTo = new Map<string, number>();
  readonly #warned = new Set<string>();
  #declinedRequest: string | undefined;
  /** Sub-agents reach a limit together, and one answer serves them all. */
  #inTurn: Promise<unknown> = Promise.resolve();

  constructor(ledger: UsageLedger, settings: Pick<Settings, 'budget'>, flagUsd: number | undefined) {
    this.#ledger = ledger;
    this.#settings = settings;
    this.#flagUsd = flagUsd;
  }

  beforeTurn(_: unknown, context: HookContext): Promise<Stop | undefined> {
    const verdict = this.#inTurn.then(() => this.#check(context));
    this.#inTurn = verdict.catch(() => {});
    return verdict;
  }

  summaries(sessionId: string): string[] {
    return this.#standings(sessionId).map(summary);
  }

  /** Each is given once. */
  newWarnings(sessionId: string): string[] {
    const isNew = (key: string): boolean => !this.#warned.has(key) && !!this.#warned.add(key);
    return this.#standings(sessionId).flatMap((standing) => {
      const { key, spent, limit, blind } = standing;
      if (blind && isNew('blind')) {
        return 'A model has no known price, so budgets in dollars miss what it costs. Give it one under "models" in the settings, or set a budget in tokens.';
      }
      const near = spent + ROUNDING >= limit * WARNING_SHARE && isNew(`${key} ${limit}`);
      return near ? `${formatPercent(spent / limit)} of the budget is used: ${summary(standing)}.` : [];
    });
  }

  async #check({ scope, signal }: HookContext): Promise<Stop | undefined> {
    const request = `${scope.sessionId} ${scope.requestId}`;
    for (const standing of this.#standings(scope.sessionId)) {
      const { key, spent, limit, budget, format } = standing;
      if (spent + ROUNDING < limit) continue;
      const title = `The budget is used up: ${summary(standing)}.`;
      const choices = [
        { value: 'stop', label: 'Stop here' },
        { value: 'continue', label: `Continue, for another ${format(budget)}` },
      ];
      const answer =
        this.#declinedRequest === request ? 'stop' : await scope.ask({ kind: 'choice', title, choices }, signal);
      if (answer !== 'continue') {
        this.#declinedRequest = request;
        return { action: 'stop', outcome: 'max_budget', reason: title };
      }
      this.#raisedTo.set(key, spent + budget);
    }
    return undefined;
  }

  #standings(sessionId: string): Standing[] {
    if (!this.#settings.budget && this.#flagUsd === undefined) return [];
    const periods: ['conversation' | 'day' | 'month', Filter][] = [
      ['conversation', { conversation: sessionId }],
      ['day', { since: today() }],
      ['month', { since: today().slice(0, 'YYYY-MM'.length) }],
    ];
    return periods.flatMap(([period, filter]) =>
      (['usd', 'tokens'] as const).flatMap((unit) => {
        const flag = period === 'conversation' && unit === 'usd' ? this.#flagUsd : undefined;
        const budget = flag ?? this.#settings.budget?.[period]?.[unit];
        if (budget === undefined) return [];
        const totals = this.#ledger.total(filter);
        const key = `${unit} ${Object.values(filter)}`;
        return {
          key,
          period,
          budget,
          limit: Math.max(budget, this.#raisedTo.get(key) ?? 0),
          source: flag === undefined ? `budget.${period}.${unit}` : '--max-budget-usd',
          ...(unit === 'usd'
            ? { spent: totals.knownUsd, blind: totals.unpriced > 0, format: formatUsd }
            : { spent: promptTokens(totals) + totals.output, blind: false, format: formatTokens }),
        };
      }),
    );
  }
}
