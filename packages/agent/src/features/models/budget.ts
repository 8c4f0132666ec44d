import { setTimeout as sleep } from 'node:timers/promises';
import {
  type AgentHook,
  type Block,
  externalKind,
  type HookContext,
  type HookPoints,
  type ModelInfo,
  type ModelRequest,
  messageOf,
  promptTokens,
  type RenderText,
  type Stop,
  UserError,
} from '@tongs/foundation';
import type { Settings } from '@tongs/foundation/settings';
import { type Filter, formatCount, formatPercent, formatUsd, today, type UsageLedger } from '@tongs/foundation/usage';
import { requestOf } from '../../thread/runner.ts';
import { type CostOf, noteSent, type Quote, quoteFor, requirePrice } from './quote.ts';

const WARNING_SHARE = 0.8;
/** Sums of prices are not exact. */
const ROUNDING = 1e-9;
/** A request is not worth its input for a shorter reply. */
const LEAST_REPLY = 50;
const TURN_POLL_MS = 50;
const FREE: Quote = { input: 0, perOutput: 0 };

interface Standing {
  /** Names the budget and its present period. */
  key: string;
  unit: 'usd' | 'tokens';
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

const usedUp = (standing: Standing): string =>
  `The budget ${standing.spent + ROUNDING < standing.limit ? 'cannot pay for another request' : 'is used up'}: ${summary(standing)}.`;

const replyTokens = ({ limit, spent }: Standing, { input, perOutput }: Quote, held = 0): number => {
  const left = limit - spent - held - input;
  return left > ROUNDING ? Math.floor(left / perOutput) : 0;
};

interface Parts {
  ledger: UsageLedger;
  settings: Pick<Settings, 'budget'>;
  flagUsd: number | undefined;
  costOf: CostOf;
  text: RenderText;
  /** A job that nobody watches stops at a limit, as a script would. */
  mayAsk(): boolean;
}

/** Warns at 80% of a budget, caps each reply by what is left, and goes past the limit only if a person says so. */
export class Budgets implements AgentHook {
  readonly name = 'budget';
  readonly #parts: Parts;
  readonly #raisedTo = new Map<string, number>();
  readonly #warned = new Set<string>();
  /** The budget that `spend` last refused a request for, and the refusal. */
  #short: { key: string; error: UserError } | undefined;
  #declinedRequest: string | undefined;
  /** Sub-agents reach a limit together, and one answer serves them all. */
  #inTurn: Promise<unknown> = Promise.resolve();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  beforeTurn(_: unknown, context: HookContext): Promise<Stop | undefined> {
    const verdict = this.#inTurn.then(() => this.#check(context));
    this.#inTurn = verdict.catch(() => {});
    return verdict;
  }

  /** A reply that the budget has cut short is no answer. */
  async afterAgent({ reply }: HookPoints['afterAgent'], context: HookContext): Promise<Stop | Block | undefined> {
    if (reply.stopReason !== 'length') return undefined;
    const raised = (): string => [...this.#raisedTo.values()].join();
    const before = raised();
    const stop = await this.beforeTurn(undefined, context);
    return (
      stop ??
      (raised() === before ? undefined : { action: 'block', reason: this.#parts.text('reminders/budget-raised') })
    );
  }

  /** The next turn asks, or stops. */
  onError({ error }: HookPoints['onError']) {
    return error === this.#short?.error ? ({ action: 'modify', value: { error, retry: true } } as const) : undefined;
  }

  /** Every request of the gateway passes here. Those that cannot all be paid in full take turns, also across processes. */
  async spend<Value>(
    request: ModelRequest,
    signal: AbortSignal,
    run: (affordable?: number) => Promise<Value>,
  ): Promise<Value> {
    const { ledger, settings, flagUsd, costOf } = this.#parts;
    if ((!settings.budget && flagUsd === undefined) || signal.aborted) return run();
    const turn = ledger.withHolds((heldOf) => {
      const bills = this.#standings(request.sessionId).map((standing) => {
        const quote = quoteFor(request, standing.unit, costOf);
        return { standing, quote, tokens: replyTokens(standing, quote, heldOf(standing.key)) };
      });
      const [tightest] = bills.sort((a, b) => a.tokens - b.tokens);
      if (!tightest) return { releases: [] };
      const output = Math.min(tightest.tokens, request.model.maxOutput);
      if (output < request.model.maxOutput && heldOf(tightest.standing.key)) return undefined;
      if (tightest.tokens < LEAST_REPLY) {
        this.#short = { key: tightest.standing.key, error: new UserError(usedUp(tightest.standing)) };
        throw this.#short.error;
      }
      const releases = bills.map(({ standing, quote }) =>
        ledger.hold(standing.key, quote.input + output * quote.perOutput),
      );
      return { affordable: tightest.tokens, releases };
    });
    if (!turn) {
      await sleep(TURN_POLL_MS, undefined, { signal }).catch(() => {});
      return this.spend(request, signal, run);
    }
    noteSent(request);
    return run(turn.affordable).finally(() => {
      for (const release of turn.releases) release();
    });
  }

  /** Throws if a budget in dollars could not see what this model costs. */
  requirePrice(model: ModelInfo, sessionId: string): void {
    if (this.#standings(sessionId).some(({ unit }) => unit === 'usd')) requirePrice(model, this.#parts.costOf);
  }

  /** For an agent that cannot be held while a person is asked. */
  exhausted(sessionId: string): Stop | undefined {
    const standing = this.#standings(sessionId).find((each) => !replyTokens(each, FREE));
    return standing && { action: 'stop', outcome: 'max_budget', reason: usedUp(standing) };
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
        return 'A model without a known price has been used, so budgets in dollars miss what that cost. Give it one under "models" in the settings, or set a budget in tokens.';
      }
      const near = spent + ROUNDING >= limit * WARNING_SHARE && isNew(`${key} ${limit}`);
      return near ? `${formatPercent(spent / limit)} of the budget is used: ${summary(standing)}.` : [];
    });
  }

  async #check({ scope, signal }: HookContext): Promise<Stop | undefined> {
    const request = `${scope.sessionId} ${scope.requestId}`;
    try {
      if (!externalKind(scope.definition)) this.requirePrice(scope.model, scope.sessionId);
    } catch (error) {
      return { action: 'stop', outcome: 'failed', reason: messageOf(error) };
    }
    for (const standing of this.#standings(scope.sessionId)) {
      const { key, unit, spent, budget, format } = standing;
      // An external agent makes its own requests, so only what it has spent is known.
      const quote = externalKind(scope.definition) ? FREE : quoteFor(requestOf(scope), unit, this.#parts.costOf);
      if (this.#short?.key !== key && replyTokens(standing, quote) >= LEAST_REPLY) continue;
      if (this.#short?.key === key) this.#short = undefined;
      const title = usedUp(standing);
      const more = Math.max(budget, 2 * (quote.input + LEAST_REPLY * quote.perOutput));
      const choices = [
        { value: 'stop', label: 'Stop here' },
        { value: 'continue', label: `Continue, for another ${format(more)}` },
      ];
      const answer =
        this.#declinedRequest === request || !this.#parts.mayAsk()
          ? 'stop'
          : await scope.ask({ kind: 'choice', title, choices }, signal);
      if (answer !== 'continue') {
        this.#declinedRequest = request;
        return { action: 'stop', outcome: 'max_budget', reason: title };
      }
      this.#raisedTo.set(key, spent + more);
    }
    return undefined;
  }

  #standings(sessionId: string): Standing[] {
    const { settings, flagUsd, ledger } = this.#parts;
    if (!settings.budget && flagUsd === undefined) return [];
    const periods: ['conversation' | 'day' | 'month', Filter][] = [
      ['conversation', { conversation: sessionId }],
      ['day', { since: today() }],
      ['month', { since: today().slice(0, 'YYYY-MM'.length) }],
    ];
    return periods.flatMap(([period, filter]) =>
      (['usd', 'tokens'] as const).flatMap((unit) => {
        const flag = period === 'conversation' && unit === 'usd' ? flagUsd : undefined;
        const budget = flag ?? settings.budget?.[period]?.[unit];
        if (budget === undefined) return [];
        const totals = ledger.total(filter);
        const key = `${unit} ${Object.values(filter)}`;
        return {
          key,
          unit,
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
