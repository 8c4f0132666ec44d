import { ModelError, UserError } from '@tongs/foundation';
import { HttpClient } from '@tongs/foundation/http';
import { ownEnvironment } from '@tongs/foundation/secrets';
import type { Settings, Workspace } from '@tongs/foundation/settings';
import type { Link } from '../adapters/adapter.ts';
import { type CloudVendor, type Protocol, VENDORS, type Vendor } from '../catalogue/vendors.ts';
import type { Cloud, Credentials } from '../cloud/cloud.ts';
import { savedKeys, saveKey } from '../keys/saved.ts';
import { fetchOver } from '../transport/fetch.ts';
import { apiKeyHeader, customHeaders, isOn, ownFirst } from './claude-code.ts';
import { allowsModel, availableModels, requireAllowed } from './managed.ts';
import { Omissions } from './omissions.ts';

/** No key, endpoint or local server is set up for the model that was asked for, or for any. */
export class NoModelError extends UserError {}

export interface Endpoint {
  provider: string;
  protocol: Protocol;
  /** Empty for a cloud's own, which depends on the region. */
  baseUrl: string;
  /** Where the address and the key are set, for error messages. */
  urlSource: string;
  keySource: string;
  key?: string;
  keyCommand?: string;
  headers: Record<string, string>;
  /** A model server of the user's own, which may take minutes over a prompt. */
  local: boolean;
  cloud?: CloudVendor;
  modelId?: string;
}

export type Surroundings = Pick<Workspace, 'env' | 'home' | 'userHome' | 'settings' | 'layers'>;

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

/** Credentials are renewed this long before they expire. */
const EXPIRY_MARGIN_MS = 2 * 60_000;

const CLOUDS: Record<string, () => Promise<{ cloud: Cloud }>> = {
  bedrock: () => import('../cloud/bedrock.ts'),
  vertex: () => import('../cloud/vertex.ts'),
  azure: () => import('../cloud/azure.ts'),
};

/** Where each provider is, and with which key it is reached. */
export class Endpoints {
  readonly env: NodeJS.ProcessEnv;
  readonly client: HttpClient;
  readonly omissions: Omissions;
  readonly #ownSettings: Settings[];
  readonly #around: Surroundings;
  readonly #onKey: (provider: string, key: string) => void;
  readonly #saved: Map<string, string>;
  readonly #commandKeys = new Map<string, string>();
  readonly #credentials = new Map<string, Credentials>();

  /** `onKey` hears of each key that is not in the environment, before it is used. */
  constructor(around: Surroundings, onKey: (provider: string, key: string) => void = () => {}) {
    this.#ownSettings = around.layers.flatMap(({ owner, settings }) => (owner === 'project' ? [] : settings));
    this.env = ownEnvironment(around);
    this.client = new HttpClient(this.env);
    this.omissions = new Omissions(around.home);
    this.#around = around;
    this.#onKey = onKey;
    this.#saved = new Map(Object.entries(savedKeys(around.home)));
    for (const [provider, key] of this.#saved) onKey(provider, key);
  }

  /** In the order in which they are tried when no model is named. */
  names(): string[] {
    const first = Object.keys(VENDORS).filter((name) => !VENDORS[name]?.comesLast);
    return [...new Set([...first, ...Object.keys({ ...this.#around.settings.providers, ...VENDORS })])];
  }

  /** Nothing for a provider of the user's own, also if it has a cloud's name. */
  vendorOf(provider: string): Vendor | undefined {
    const own = this.#around.settings.providers?.[provider];
    const vendor = VENDORS[provider];
    return vendor?.cloud && own?.baseUrl && (own.protocol || own.keyEnv || own.keyCommand) ? undefined : vendor;
  }

  protocolOf(provider: string, modelId = ''): Protocol {
    const vendor = this.vendorOf(provider);
    const ofModel = vendor?.cloud?.protocols.find(([pattern]) => pattern.test(modelId))?.[1];
    return this.#around.settings.providers?.[provider]?.protocol ?? ofModel ?? vendor?.protocol ?? 'chat';
  }

  /** Nothing where `get` would find something missing, and for a cloud that nothing points to. */
  find(provider: string): Endpoint | undefined {
    const cloud = this.vendorOf(provider)?.cloud;
    const { providers, model } = this.#around.settings;
    const isMeant = (): unknown =>
      providers?.[provider] || model?.split('/')[0] === provider || isOn(this.env[cloud?.switchVariable ?? '']);
    if (cloud && !isMeant() && !cloud.setUpBy.some((name) => this.env[name])) return undefined;
    try {
      return this.get(provider);
    } catch (error) {
      if (error instanceof NoModelError) return undefined;
      throw error;
    }
  }

  /** With `trialKey`, that stands in for the key which is set up. */
  get(provider: string, { trialKey, modelId }: { trialKey?: string; modelId?: string } = {}): Endpoint {
    const { env } = this;
    const own = this.#around.settings.providers?.[provider] ?? {};
    const protocol = this.protocolOf(provider, modelId);
    const vendor: Vendor = this.vendorOf(provider) ?? { protocol, keyVariables: [], keyOptional: !own.keyEnv };
    const { cloud } = vendor;

    const urlVariables = cloud ? ownFirst(cloud.urlVariables, protocol) : [vendor.urlVariable ?? []].flat();
    const urlVariable = urlVariables.find((name) => env[name]?.trim());
    const setting = `providers.${provider}.baseUrl in the settings`;
    const urlSource = urlVariable ?? (own.baseUrl ? setting : (urlVariables[0] ?? setting));
    const address = (urlVariable && env[urlVariable]?.trim()) || own.baseUrl || vendor.defaultUrl;
    if (!address && !cloud) throw new NoModelError(`There is no endpoint for ${provider}. Set ${urlSource}.`);

    const variables = own.keyEnv ? [own.keyEnv] : ownFirst(vendor.keyVariables, protocol);
    const found = trialKey ? { key: trialKey.trim(), keySource: 'what you entered' } : this.#keyOf(provider, variables);
    const mayLackKey = vendor.keyOptional || (vendor.comesLast && own.baseUrl && !own.keyEnv);
    if (!found && !mayLackKey) {
      throw new NoModelError(
        `There is no key for ${provider}. Set ${variables.toSorted().join(' or ')}, or choose another --model.`,
      );
    }
    const { base = '', isLoopback = false } = address ? parseAddress(address, protocol, urlSource) : {};
    const isClaudes = provider === 'anthropic' || (cloud && protocol === 'anthropic');
    return {
      provider,
      protocol,
      baseUrl: vendor.urlSuffix && !base.endsWith(vendor.urlSuffix) ? base + vendor.urlSuffix : base,
      urlSource,
      keySource: cloud ? 'your credentials' : (variables[0] ?? `providers.${provider}.keyEnv`),
      ...found,
      headers: { ...(isClaudes && customHeaders(env)), ...own.headers },
      local: protocol === 'ollama' || (!vendor.defaultModel && isLoopback),
      cloud,
      modelId,
    };
  }

  async link(endpoint: Endpoint, signal: AbortSignal): Promise<Link> {
    const { provider, protocol, baseUrl, local, keySource, cloud, modelId = '' } = endpoint;
    const key = endpoint.key ?? (await this.#commandKey(endpoint, signal));
    if (key && /[^\x20-\x7e]/.test(key)) {
      throw new ModelError('auth', `The key from ${keySource} holds characters that no key has. Copy it again.`);
    }
    const isGateway = provider === 'anthropic' && baseUrl !== VENDORS.anthropic?.defaultUrl;
    const headers = { ...(isGateway && apiKeyHeader(this.env, key, keySource)), ...endpoint.headers };
    // A proxy elsewhere cannot reach a server on this machine.
    const direct = local && LOOPBACK.test(new URL(baseUrl).hostname);
    const link = { baseUrl, key, fetch: fetchOver({ client: this.client, signal, headers, direct }) };
    const loadCloud = cloud && CLOUDS[provider];
    if (!loadCloud) return link;

    const gatewaySigns = isOn(this.env[cloud.skipVariable]);
    const [loaded, credentials] = await Promise.all([
      loadCloud(),
      key || gatewaySigns ? {} : this.#cloudCredentials(provider, cloud, signal),
    ]);
    link.key ??= (gatewaySigns && this.env.ANTHROPIC_AUTH_TOKEN?.trim()) || undefined;
    return loaded.cloud({ link, protocol, modelId, env: this.env, credentials });
  }

  /** Throws if the administrator forbids this model. Without an endpoint, the provider is an agent or a plugin's. */
  requireAllowed(provider: string, id: string, endpoint?: Endpoint): void {
    requireAllowed(this.#around, endpoint ?? { provider }, id);
  }

  /** The id of the wanted model, or else of the first of the administrator's that may be used. */
  firstAllowed(toId: (name: string) => string, wanted: string): string | undefined {
    const { settings } = this.#around;
    return [wanted, ...(availableModels(settings) ?? [])].map(toId).find((id) => allowsModel(settings, id));
  }

  /** Stores a key for this run and later ones. Returns the file's path. */
  saveKey(provider: string, key: string): string {
    const path = saveKey(this.#around.home, provider, key);
    this.#onKey(provider, key);
    this.#saved.set(provider, key);
    return path;
  }

  /** These endpoints as they would be with other settings for the providers. */
  withProviders(providers: Surroundings['settings']['providers']): Endpoints {
    return new Endpoints({ ...this.#around, settings: { providers } });
  }

  /** A command's key or a cloud's credentials may have expired. Returns whether there was one to forget. */
  forgetKey(provider: string): boolean {
    return this.#commandKeys.delete(provider) || this.#credentials.delete(provider);
  }

  #keyOf(provider: string, variables: string[]): Pick<Endpoint, 'key' | 'keyCommand' | 'keySource'> | undefined {
    const { env } = this;
    const { home } = this.#around;
    const variable = variables.find((name) => env[name]?.trim());
    if (variable) return { key: env[variable]?.trim(), keySource: variable };
    const keyCommand = this.#ownSettings.map(({ providers }) => providers?.[provider]?.keyCommand).findLast(Boolean);
    if (keyCommand) return { keyCommand, keySource: `providers.${provider}.keyCommand` };
    const helper = provider === 'anthropic' && this.#ownSettings.findLast((own) => own.apiKeyHelper)?.apiKeyHelper;
    if (helper) return { keyCommand: helper, keySource: 'apiKeyHelper' };
    const key = this.#saved.get(provider);
    return key ? { key, keySource: `${home}/keys.json` } : undefined;
  }

  async #commandKey({ provider, keyCommand, keySource }: Endpoint, signal: AbortSignal): Promise<string | undefined> {
    if (keyCommand && !this.#commandKeys.has(provider)) {
      const { keyFromCommand } = await import('../keys/command.ts');
      // Not in the project, whose files could stand in for the command's own.
      const key = await keyFromCommand(provider, keyCommand, keySource, {
        cwd: this.#around.home,
        env: this.env,
        signal,
      });
      this.#onKey(provider, key);
      this.#commandKeys.set(provider, key);
    }
    return this.#commandKeys.get(provider);
  }

  async #cloudCredentials(provider: string, { cure }: CloudVendor, signal: AbortSignal): Promise<Credentials> {
    const known = this.#credentials.get(provider);
    if (known && (!known.expiresAt || known.expiresAt > Date.now() + EXPIRY_MARGIN_MS)) return known;
    const { findCredentials } = await import('../cloud/credentials.ts');
    const found = await findCredentials(provider, cure, { cwd: this.#around.home, env: this.env, signal });
    for (const secret of [found.secretAccessKey, found.token]) if (secret) this.#onKey(provider, secret);
    this.#credentials.set(provider, found);
    return found;
  }
}

function parseAddress(address: string, protocol: Protocol, source: string): { base: string; isLoopback: boolean } {
  // Ollama's own tools also take `host`, `host:port` and `:port`.
  const bare = protocol === 'ollama' && !address.includes('://');
  const full = bare
    ? `http://${address.replace(/^:/, '127.0.0.1:')}${/:\d+(\/|$)/.test(address) ? '' : ':11434'}`
    : address;
  const url = /^https?:\/\//i.test(full) && URL.parse(full);
  if (url) return { base: url.href.replace(/\/+$/, ''), isLoopback: LOOPBACK.test(url.hostname) };
  throw new UserError(`${source} is not a web address. Give one that starts with http:// or https://.`);
}
