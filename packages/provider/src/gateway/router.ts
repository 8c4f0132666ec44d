import type { Usage } from '@tongs/foundation';
import { type ModelInfo, type Provider, UsageError, UserError } from '@tongs/foundation';
import type { Settings } from '@tongs/foundation/settings';
import { type Adapter, type Link, loadAdapter } from '../adapters/adapter.ts';
import { costOf, type Price } from '../catalogue/price.ts';
import { cataloguedNames, type ModelSpec, modelInfo, specOf } from '../catalogue/specs.ts';
import { ALIASES, ASSUMED, VENDORS } from '../catalogue/vendors.ts';
import { type Endpoint, type Endpoints, NoModelError } from './endpoints.ts';

const LOOKUP_MS = 5000;

export interface ListedModel extends ModelInfo {
  price: Price | null;
  /** Its provider has the key and the endpoint that it needs. */
  available: boolean;
}

export interface RouterOptions {
  settings: Pick<Settings, 'model' | 'models'>;
  /** In place of every model's own. */
  contextWindow?: number;
  /** Those that plugins and the SDK add. They come before the built-in ones. */
  customProviders?(): Record<string, Provider>;
}

/** From a name, or none, to a model. */
export class Router {
  readonly vendors = VENDORS;
  readonly #endpoints: Endpoints;
  readonly #options: RouterOptions;
  readonly #inspected = new Map<string, ModelSpec>();
  readonly #learned = new Map<string, ModelSpec>();

  constructor(endpoints: Endpoints, options: RouterOptions) {
    this.#endpoints = endpoints;
    this.#options = options;
  }

  custom(provider: string): Provider | undefined {
    return new Map(Object.entries(this.#options.customProviders?.() ?? {})).get(provider);
  }

  /** Such servers differ widely in what they check. */
  servesOpenModels(provider: string): boolean {
    return !this.custom(provider) && ['chat', 'ollama'].includes(this.#endpoints.protocolOf(provider));
  }

  spec(name: string): ModelSpec {
    const spec = { ...this.#inspected.get(name), ...specOf(name, this.#options.settings.models) };
    return { ...spec, contextWindow: this.#options.contextWindow ?? spec.contextWindow, ...this.#learned.get(name) };
  }

  /** Nothing if the model has no known price. */
  costOf(name: string, usage: Usage): number | undefined {
    return costOf(usage, this.spec(name).price);
  }

  /** Takes a limit that the server has stated, for the rest of the run. Nothing if that reserves no less output. */
  learn(model: ModelInfo, limit: ModelSpec): ModelInfo | undefined {
    this.#learned.set(model.name, { ...this.#learned.get(model.name), ...limit });
    const fitted = this.describe(model.name);
    return fitted.maxOutput < model.maxOutput ? fitted : undefined;
  }

  /** Needs no key and asks no server. */
  describe(name: string): ModelInfo {
    const { provider, id } = this.#parse(name);
    if (!id) throw new UserError(`Name a model of ${provider}, as ${provider}/ID. \`tongs models\` lists them.`);
    return modelInfo(provider, id, this.#endpoints.protocolOf(provider), this.spec(`${provider}/${id}`));
  }

  async resolve(name = this.#options.settings.model): Promise<ModelInfo> {
    if (!name) return this.#pick();
    const { provider, id } = this.#parse(name);
    if (this.custom(provider)) return this.describe(name);
    const endpoint = this.#endpoints.get(provider);
    const model = this.describe(`${provider}/${id ?? (await this.#evidentModel(endpoint)) ?? ''}`);
    if (endpoint.protocol !== 'ollama' || this.#inspected.has(model.name)) return model;

    // A server that does not answer here gives its reason at the first request.
    const told = await this.#ask(endpoint, async (adapter, link) => adapter.inspect?.(model.id, link)).catch(() => {});
    const contextWindow = Math.min(told?.contextWindow ?? Number.POSITIVE_INFINITY, ASSUMED.ollama.contextWindow);
    if (told) this.#inspected.set(model.name, { ...told, contextWindow });
    return this.describe(model.name);
  }

  /** The catalogue's models, and those of the servers that the user runs or has named. */
  async list(): Promise<ListedModel[]> {
    const providers = this.#endpoints.names();
    const ready = new Map(providers.map((provider) => [provider, this.#endpoints.find(provider)]));
    const served = await Promise.all(
      [...ready.values()].map(async (endpoint) =>
        endpoint && !VENDORS[endpoint.provider]?.defaultModel
          ? (await this.#served(endpoint)).map((id) => `${endpoint.provider}/${id}`)
          : [],
      ),
    );
    const catalogued = cataloguedNames(this.#options.settings.models).filter((name) =>
      providers.some((provider) => name.startsWith(`${provider}/`)),
    );
    return [...new Set([...served.flat(), ...catalogued])]
      .map((name) => this.describe(name))
      .map((model) => ({
        ...model,
        price: this.spec(model.name).price ?? null,
        available: !!ready.get(model.provider),
      }))
      .sort((a, b) => Number(b.available) - Number(a.available));
  }

  /** Throws a `ModelError` unless the provider takes this key, or the one that is set up: of kind `auth` if it refuses. */
  async checkKey(provider: string, trialKey?: string): Promise<void> {
    const endpoint = this.#endpoints.get(provider, trialKey);
    await this.#ask(endpoint, (adapter, link) =>
      adapter.list(link).catch(async (error) => {
        throw (await import('./failure.ts')).explainFailure(error, { endpoint, key: link.key });
      }),
    );
  }

  /** Saves the key if the provider takes it. Resolves to the file's path. */
  async adoptKey(provider: string, key: string): Promise<string> {
    await this.checkKey(provider, key);
    return this.#endpoints.saveKey(provider, key);
  }

  /** The models of a server that is not in the settings yet. None if it does not answer. */
  servedAt(provider: string, server: Pick<Endpoint, 'protocol' | 'baseUrl'>): Promise<string[]> {
    return this.#served(this.#endpoints.withProviders({ [provider]: server }).get(provider));
  }

  async #pick(): Promise<ModelInfo> {
    for (const provider of this.#endpoints.names()) {
      const endpoint = this.#endpoints.find(provider);
      const id = endpoint && (VENDORS[provider]?.defaultModel ?? (await this.#evidentModel(endpoint)));
      if (id) return this.resolve(`${provider}/${id}`);
      if (endpoint && provider !== 'ollama') {
        throw new UserError(
          `Cannot tell which model of ${provider} to use. Check that it is up, and pass --model ${provider}/ID.`,
        );
      }
    }
    const keys = Object.values(VENDORS).flatMap((vendor) => (vendor.keyOptional ? [] : vendor.keyVariables[0]));
    throw new NoModelError(
      `No model is set up. Set one of ${keys.join(', ')}; or start Ollama with a model; or set TONGS_BASE_URL to a Chat Completions server.`,
    );
  }

  #parse(given: string): { provider: string; id?: string } {
    const providers = [...Object.keys(this.#options.customProviders?.() ?? {}), ...this.#endpoints.names()];
    const name = given.trim();
    const bareId = (): string | undefined =>
      providers.includes(name.split('/')[0] as string)
        ? undefined
        : cataloguedNames(this.#options.settings.models).find((known) => known.slice(known.indexOf('/') + 1) === name);
    const alias = Object.hasOwn(ALIASES, name.toLowerCase()) ? ALIASES[name.toLowerCase()] : undefined;
    const [head = '', ...rest] = (alias ?? bareId() ?? name).split('/');
    const provider = providers.find((known) => known.toLowerCase() === head.toLowerCase());
    if (provider) return { provider, id: rest.join('/') || VENDORS[provider]?.defaultModel };
    throw new UsageError(
      `Unknown ${rest.length ? 'provider' : 'model'} "${head}". Name a model as PROVIDER/ID, with one of ${providers.join(', ')}. \`tongs models\` lists them.`,
    );
  }

  /** Of a remote service's many models, the first could be any, at any price. */
  async #evidentModel(endpoint: Endpoint): Promise<string | undefined> {
    const ids = await this.#served(endpoint);
    return endpoint.local || ids.length === 1 ? ids[0] : undefined;
  }

  #served(endpoint: Endpoint): Promise<string[]> {
    return this.#ask(endpoint, (adapter, link) => adapter.list(link)).catch(() => []);
  }

  async #ask<Answer>(endpoint: Endpoint, ask: (adapter: Adapter, link: Link) => Promise<Answer>): Promise<Answer> {
    const adapter = await loadAdapter(endpoint.protocol);
    return ask(adapter, await this.#endpoints.link(endpoint, AbortSignal.timeout(LOOKUP_MS)));
  }
}
