import { ModelError, UserError } from '@tongs/foundation';
import { HttpClient } from '@tongs/foundation/http';
import type { Workspace } from '@tongs/foundation/settings';
import type { Link } from '../adapters/adapter.ts';
import { type Protocol, VENDORS, type Vendor } from '../catalogue/vendors.ts';
import { savedKeys, saveKey } from '../keys/saved.ts';
import { fetchOver } from '../transport/fetch.ts';

/** No key, endpoint or local server is set up for the model that was asked for, or for any. */
export class NoModelError extends UserError {}

export interface Endpoint {
  provider: string;
  protocol: Protocol;
  baseUrl: string;
  /** Where the address and the key are set, for error messages. */
  urlSource: string;
  keySource: string;
  key?: string;
  keyCommand?: string;
  headers: Record<string, string>;
  /** A model server of the user's own, which may take minutes over a prompt. */
  local: boolean;
}

export type Surroundings = Pick<Workspace, 'env' | 'home' | 'userHome' | 'settings' | 'layers'>;

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

/** Where each provider is, and with which key it is reached. */
export class Endpoints {
  readonly client: HttpClient;
  readonly #around: Surroundings;
  readonly #onKey: (provider: string, key: string) => void;
  readonly #saved: Map<string, string>;
  readonly #commandKeys = new Map<string, string>();

  /** `onKey` hears of each key that is not in the environment, before it is used. */
  constructor(around: Surroundings, onKey: (provider: string, key: string) => void = () => {}) {
    this.client = new HttpClient(around.env);
    this.#around = around;
    this.#onKey = onKey;
    this.#saved = new Map(Object.entries(savedKeys(around.home)));
    for (const [provider, key] of this.#saved) onKey(provider, key);
  }

  names(): string[] {
    return Object.keys({ ...VENDORS, ...this.#around.settings.providers });
  }

  protocolOf(provider: string): Protocol {
    return this.#around.settings.providers?.[provider]?.protocol ?? VENDORS[provider]?.protocol ?? 'chat';
  }

  /** Nothing where `get` would find something missing. */
  find(provider: string): Endpoint | undefined {
    try {
      return this.get(provider);
    } catch (error) {
      if (error instanceof NoModelError) return undefined;
      throw error;
    }
  }

  /** With `trialKey`, that stands in for the key which is set up. */
  get(provider: string, trialKey?: string): Endpoint {
    const { env, settings } = this.#around;
    const own = settings.providers?.[provider] ?? {};
    const protocol = this.protocolOf(provider);
    const vendor: Vendor = VENDORS[provider] ?? { protocol, keyVariables: [], keyOptional: !own.keyEnv };

    const fromEnv = vendor.urlVariable && env[vendor.urlVariable]?.trim();
    const setting = `providers.${provider}.baseUrl in the settings`;
    const urlSource = fromEnv || !own.baseUrl ? (vendor.urlVariable ?? setting) : setting;
    const address = fromEnv || own.baseUrl || vendor.defaultUrl;
    if (!address) throw new NoModelError(`There is no endpoint for ${provider}. Set ${urlSource}.`);

    const variables = own.keyEnv ? [own.keyEnv] : vendor.keyVariables;
    const found = trialKey ? { key: trialKey.trim(), keySource: 'what you entered' } : this.#keyOf(provider, variables);
    if (!found && !vendor.keyOptional) {
      throw new NoModelError(
        `There is no key for ${provider}. Set ${variables.join(' or ')}, or choose another --model.`,
      );
    }
    const { base, isLoopback } = parseAddress(address, protocol, urlSource);
    return {
      provider,
      protocol,
      baseUrl: vendor.urlSuffix && !base.endsWith(vendor.urlSuffix) ? base + vendor.urlSuffix : base,
      urlSource,
      keySource: variables[0] ?? `providers.${provider}.keyEnv`,
      ...found,
      headers: own.headers ?? {},
      local: protocol === 'ollama' || (!vendor.defaultModel && isLoopback),
    };
  }

  async link(endpoint: Endpoint, signal: AbortSignal): Promise<Link> {
    const { baseUrl, headers, local, keySource } = endpoint;
    const key = endpoint.key ?? (await this.#commandKey(endpoint, signal));
    if (key && /[^\x20-\x7e]/.test(key)) {
      throw new ModelError('auth', `The key from ${keySource} holds characters that no key has. Copy it again.`);
    }
    // A proxy elsewhere cannot reach a server on this machine.
    const direct = local && LOOPBACK.test(new URL(baseUrl).hostname);
    return { baseUrl, key, fetch: fetchOver({ client: this.client, signal, headers, direct }) };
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

  /** A command's key may have expired. Returns whether there was one to forget. */
  forgetKey(provider: string): boolean {
    return this.#commandKeys.delete(provider);
  }

  #keyOf(provider: string, variables: string[]): Pick<Endpoint, 'key' | 'keyCommand' | 'keySource'> | undefined {
    const { env, layers, home } = this.#around;
    const variable = variables.find((name) => env[name]?.trim());
    if (variable) return { key: env[variable]?.trim(), keySource: variable };
    const keyCommand = layers
      .map(({ owner, settings }) => owner === 'user' && settings.providers?.[provider]?.keyCommand)
      .findLast(Boolean);
    if (keyCommand) return { keyCommand, keySource: `providers.${provider}.keyCommand` };
    const key = this.#saved.get(provider);
    return key ? { key, keySource: `${home}/keys.json` } : undefined;
  }

  async #commandKey({ provider, keyCommand }: Endpoint, signal: AbortSignal): Promise<string | undefined> {
    if (keyCommand && !this.#commandKeys.has(provider)) {
      const { keyFromCommand } = await import('../keys/command.ts');
      // Not in the project, whose files could stand in for the command's own.
      const key = await keyFromCommand(provider, keyCommand, { cwd: this.#around.home, env: this.#around.env, signal });
      this.#onKey(provider, key);
      this.#commandKeys.set(provider, key);
    }
    return this.#commandKeys.get(provider);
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
