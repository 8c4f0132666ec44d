import { setTimeout as sleep } from 'node:timers/promises';
import {
  type AssistantMessage,
  type Gateway,
  type GatewayEvent,
  ModelError,
  type ModelErrorKind,
  type ModelInfo,
  type ModelRequest,
  messageOf,
  NO_TOKENS,
  type RenderText,
  type StreamOptions,
  textOf,
  textPart,
} from '@tongs/foundation';
import type { Settings } from '@tongs/foundation/settings';
import { loadAdapter } from '../adapters/adapter.ts';
import { statedLimit } from '../catalogue/stated-limit.ts';
import { attempt, type Outcome, requestTokens, type Spend } from './attempt.ts';
import type { Endpoints } from './endpoints.ts';
import { retryDelay } from './patience.ts';
import type { Router } from './router.ts';
import type { Job } from './wire.ts';

const DEFAULT_RETRIES = 5;

/** These lie in the conversation, which hooks mend. Another model is no cure. */
const OURS_TO_MEND: ModelErrorKind[] = ['overflow', 'bad_signature', 'bad_image'];

interface Parts {
  router: Router;
  endpoints: Endpoints;
  settings: Pick<Settings, 'fallbackModels' | 'maxRetries' | 'stallSeconds'>;
  /** In place of the settings' list. */
  fallbackModels?: string[];
  text: RenderText;
  /** Runs a try once the budgets can pay for it, with the most output tokens that they can. */
  purse(job: Job, signal: AbortSignal, run: (affordable?: number) => Promise<Outcome>): Promise<Outcome>;
  /** Hears of every request that used tokens, failed and stopped ones too. */
  onSpend(spend: Spend): void;
  warn(text: string): void;
}

export class ModelGateway implements Gateway {
  readonly router: Router;
  readonly #parts: Parts;
  readonly #answered = new Set<string>();

  constructor(parts: Parts) {
    this.router = parts.router;
    this.#parts = parts;
  }

  get fallbackNames(): string[] {
    return this.#parts.fallbackModels ?? this.#parts.settings.fallbackModels ?? [];
  }

  resolve(name?: string): Promise<ModelInfo> {
    return this.router.resolve(name);
  }

  async complete(request: ModelRequest, options: StreamOptions<GatewayEvent>): Promise<AssistantMessage> {
    const untried = this.fallbackNames.filter((name) => this.router.describe(name).name !== request.model.name);
    let { model } = request;
    while (true) {
      const { reply, error } = await this.#persist({ ...request, model }, options, untried.length > 0);
      if (reply) return reply;
      const fitted = this.#fitted({ ...request, model }, error);
      if (fitted) {
        options.onEvent?.({ type: 'limits', model: fitted });
        model = fitted;
        continue;
      }
      const next = OURS_TO_MEND.includes(error.kind) ? undefined : await this.#firstUsable(untried);
      if (!next) throw error;
      options.onEvent?.({ type: 'fallback', model: next, cause: error.message });
      model = next;
    }
  }

  warm({ provider, id }: ModelInfo): void {
    if (this.router.custom(provider)) return;
    const { endpoints } = this.#parts;
    const prepare = async (): Promise<unknown> => {
      const { protocol, baseUrl } = endpoints.get(provider, { modelId: id });
      return Promise.all([baseUrl && endpoints.client.warm(new URL(baseUrl)), loadAdapter(protocol)]);
    };
    // The request will meet the same fault, and report it.
    prepare().catch(() => {});
  }

  canSearch(model: ModelInfo): boolean {
    return this.router.quirks(model).searchFee !== undefined;
  }

  async search({ model, query, sessionId }: Parameters<Gateway['search']>[0], signal: AbortSignal): Promise<string> {
    const messages = [{ role: 'user' as const, content: [textPart(query)] }];
    const job = { model, sessionId, system: [this.#parts.text('reminders/search')], tools: [], messages, search: true };
    const { reply, error, sources = [] } = await this.#persist(job, { signal }, false);
    if (!reply) throw error;
    signal.throwIfAborted();
    return [textOf(reply), ...Array.from(sources, ([url, title]) => `- ${title}: ${url}`)].join('\n');
  }

  close(): void {
    this.#parts.endpoints.client.close();
  }

  /** Tries one model for as long as that makes sense. */
  async #persist(job: Job, options: StreamOptions<GatewayEvent>, hasFallback: boolean): Promise<Outcome> {
    const { signal, onEvent } = options;
    const { settings, endpoints } = this.#parts;
    const { provider, name } = job.model;
    for (let failures = 0; !signal.aborted; ) {
      const outcome = await this.#parts.purse(job, signal, (affordable) =>
        attempt(job, options, { ...this.#parts, failures, affordable }),
      );
      const { error } = outcome;
      if (error?.kind !== 'unreachable') this.#answered.add(provider);
      if (!error) return outcome;
      failures += 1;
      if (error.kind === 'auth' && failures === 1 && endpoints.forgetKey(provider)) continue;

      const maxRetries = settings.maxRetries ?? DEFAULT_RETRIES;
      const delayMs = retryDelay(error, {
        failures,
        maxRetries,
        hasFallback,
        hasAnswered: this.#answered.has(provider),
      });
      if (delayMs === undefined) return { error: hasFallback ? error : withLastWords(error, failures) };
      onEvent?.({ type: 'retry', attempt: failures, delayMs, cause: error.message });
      await sleep(delayMs, undefined, { signal }).catch(() => {});
    }
    return { reply: { role: 'assistant', content: [], model: name, stopReason: 'aborted', usage: NO_TOKENS } };
  }

  #fitted(request: ModelRequest, error: ModelError): ModelInfo | undefined {
    const { provider, id, name } = request.model;
    const sendsReserve =
      this.#parts.endpoints.protocolOf(provider, id) === 'anthropic' || this.router.spec(name).chosenOutput;
    if (!sendsReserve) return undefined;
    const limit = statedLimit(error, request.model, requestTokens(request));
    return limit && this.router.learn(request.model, limit);
  }

  /** Takes the names that it looks at out of the list. */
  async #firstUsable(names: string[]): Promise<ModelInfo | undefined> {
    while (names.length) {
      const name = names.shift();
      try {
        return await this.resolve(name);
      } catch (error) {
        this.#parts.warn(`Cannot fall back to ${name}. ${messageOf(error)}`);
      }
    }
    return undefined;
  }
}

function withLastWords(error: ModelError, failures: number): ModelError {
  if (error.kind !== 'transient' && error.kind !== 'rate_limit') return error;
  const tries = failures > 1 ? ` Gave up after ${failures} tries.` : '';
  const when = error.retryAfterMs ? `in ${Math.ceil(error.retryAfterMs / 1000)} s` : 'later';
  return new ModelError(error.kind, `${error.message}${tries} Try again ${when}, or name a --fallback-model.`);
}
