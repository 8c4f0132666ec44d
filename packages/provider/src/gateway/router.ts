import type { Usage } from '@tongs/foundation';
import { type ModelInfo, type Provider, UsageError, UserError } from '@tongs/foundation';
import type { Settings } from '@tongs/foundation/settings';
import { type Adapter, type Link, loadAdapter } from '../adapters/adapter.ts';
import { costOf, type Price } from '../catalogue/price.ts';
import { type Quirks, quirksOf } from '../catalogue/quirks.ts';
import { cataloguedNames, type ModelSpec, modelInfo, specOf } from '../catalogue/specs.ts';
import { ASSUMED, type Protocol, VENDORS } from '../catalogue/vendors.ts';
import { chosenCloud, claudeModel } from './claude-code.ts';
import { type Endpoint, type Endpoints, NoModelError } from './endpoints.ts';

const LOOKUP_MS = 5000;
/** A credential chain may have to ask several places. */
const CLOUD_LOOKUP_MS = 60_000;
/** Claude Code's way to ask for a window of a million tokens. It is no part of the id. */
const LONG_WINDOW = /\[1m\]$/i;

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

  quirks({ provider, name }: ModelInfo): Quirks {
    return this.custom(provider) ? {} : quirksOf(this.#protocolOf(name), name);
  }

  spec(name: string): ModelSpec {
    const spec = {
      ...this.#inspected.get(name),
      ...specOf(name, this.#protocolOf(name), this.#options.settings.models),
    };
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
    return modelInfo(provider, id, this.#endpoints.protocolOf(provider, id), this.spec(`${provider}/${id}`));
  }

  async resolve(name = this.#options.settings.model): Promise<ModelInfo> {
    if (!name) return this.#pick();
    const { provider, id } = this.#parse(name);
    const endpoint = this.custom(provider) ? undefined : this.#endpoints.get(provider);
    const model = this.describe(`${provider}/${id ?? (endpoint && (await this.#evidentModel(endpoint))) ?? ''}`);
    this.#endpoints.requireAllowed(provider, model.id, endpoint);
    if (endpoint?.protocol !== 'ollama' || this.#inspected.has(model.name)) return model;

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
        endpoint && (!this.#defaultModel(endpoint.provider) || VENDORS[endpoint.provider]?.listsModels)
          ? (await this.#served(endpoint)).map((id) => `${endpoint.provider}/${id}`)
          : [],
      ),
    );
    const defaults = providers.flatMap((name) => (ready.get(name)?.cloud ? this.describe(name).name : []));
    const catalogued = cataloguedNames(this.#options.settings.models).filter((name) =>
      providers.some((provider) => name.startsWith(`${provider}/`)),
    );
    return [...new Set([...served.flat(), ...defaults, ...catalogued])]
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
    const endpoint = this.#endpoints.get(provider, { trialKey });
    await this.#ask(endpoint, async (adapter, link) => {
      // Listing a cloud's models takes other rights than using them, so finding credentials must do.
      if (endpoint.cloud) return;
      const path = endpoint.baseUrl === VENDORS[provider]?.defaultUrl && VENDORS[provider]?.keyCheckPath;
      const headers = { authorization: `Bearer ${link.key}` };
      await (path ? link.fetch(link.baseUrl + path, { headers }) : adapter.list(link)).catch(async (error) => {
        throw (await import('./failure.ts')).explainFailure(error, { endpoint, key: link.key });
      });
    });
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
    for (const provider of new Set([chosenCloud(this.#endpoints.env) ?? [], this.#endpoints.names()].flat())) {
      const endpoint = this.#endpoints.find(provider);
      const id = endpoint && (this.#defaultModel(provider) ?? (await this.#evidentModel(endpoint)));
      if (id) return this.resolve(`${provider}/${id}`);
      if (endpoint && provider !== 'ollama') {
        throw new UserError(
          `Cannot tell which model of ${provider} to use. Check that it is up, and pass --model ${provider}/ID.`,
        );
      }
    }
    const keys = Object.values(VENDORS).flatMap((vendor) => (vendor.keyOptional ? [] : vendor.keyVariables.slice(-1)));
    throw new NoModelError(
      `No model is set up. Set one of ${keys.join(', ')}; or start Ollama with a model; or set TONGS_BASE_URL to a Chat Completions server. With a Claude or ChatGPT subscription, pass --agent claude or --agent codex.`,
    );
  }

  #protocolOf(name: string): Protocol {
    const [provider = '', ...id] = name.split('/');
    return this.#endpoints.protocolOf(provider, id.join('/'));
  }

  /** Claude's provider has the model that Claude Code would use. */
  #defaultModel(provider: string): string | undefined {
    const { env } = this.#endpoints;
    if (provider !== (chosenCloud(env) ?? 'anthropic')) return this.#endpoints.vendorOf(provider)?.defaultModel;
    const wanted = env.ANTHROPIC_MODEL?.trim() || 'sonnet';
    const toId = (name: string): string => {
      const [bare, window = ''] = [name.replace(LONG_WINDOW, ''), name.match(LONG_WINDOW)?.[0]];
      return (claudeModel(bare, env)?.replace(/^\w+\//, '') ?? bare) + window;
    };
    return this.#endpoints.firstAllowed(toId, wanted) ?? toId(wanted);
  }

  #parse(given: string): { provider: string; id?: string } {
    const { provider, id: full } = this.#split(given.trim().replace(LONG_WINDOW, ''));
    const id = full?.replace(LONG_WINDOW, '');
    if (id !== full || LONG_WINDOW.test(given.trim()))
      this.#inspected.set(`${provider}/${id}`, { contextWindow: 1_000_000 });
    return { provider, id };
  }

  #split(name: string): { provider: string; id?: string } {
    const providers = [...Object.keys(this.#options.customProviders?.() ?? {}), ...this.#endpoints.names()];
    const bareId = (): string | undefined => {
      if (providers.includes(name.split('/')[0] as string)) return undefined;
      const known = cataloguedNames(this.#options.settings.models).find(
        (full) => full.slice(full.indexOf('/') + 1) === name,
      );
      return known && !known.startsWith('anthropic/') ? known : (claudeModel(name, this.#endpoints.env) ?? known);
    };
    const [head = '', ...rest] = (bareId() ?? name).split('/');
    const provider = providers.find((known) => known.toLowerCase() === head.toLowerCase());
    if (provider) return { provider, id: rest.join('/') || this.#defaultModel(provider) };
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
    return ask(
      adapter,
      await this.#endpoints.link(endpoint, AbortSignal.timeout(endpoint.cloud ? CLOUD_LOOKUP_MS : LOOKUP_MS)),
    );
  }
}
