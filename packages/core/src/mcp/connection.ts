import { setTimeout as sleep } from 'node:timers/promises';
import {
  Client,
  InsufficientScopeError,
  ProtocolError,
  SdkHttpError,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { type Ask, causesOf, type McpRelay } from '@tongs/foundation';
import { standardFetch } from '@tongs/foundation/http';
import { waitAtMost } from '@tongs/foundation/waiting';
import { type Catalog, readCatalog } from './catalog.ts';
import { fillForm } from './elicit.ts';
import { SessionExpired, SignInNeeded } from './errors.ts';
import { type Remote, SILENT, storedTokens } from './oauth.ts';
import type { ServerProcess } from './process.ts';
import { relayTransport } from './relay.ts';
import { ProcessTransport } from './stdio.ts';

declare const TONGS_VERSION: string;

const GOODBYE_MS = 300;
const PING_MS = 10_000;

export interface ConnectionParts {
  name: string;
  /** Absent when nobody can answer. */
  ask?: Ask;
  /** Ends the attempt to connect, and later all that runs in the background. */
  signal: AbortSignal;
  timeoutMs: number;
  onCatalog(catalog: Catalog): void;
  onLost(): void;
}

/** One session with a server, on the official client. */
export class Connection {
  readonly #parts: ConnectionParts;
  readonly #client: Client;
  #requests = 0;
  #checking = false;
  #lastRefresh = Promise.resolve();
  #nextRefresh: Promise<void> | undefined;

  /** Nearly all local servers speak the older handshake, and some exit or fall silent on the newer one's probe. */
  static async toProcess(first: ServerProcess, restart: () => ServerProcess, parts: ConnectionParts) {
    try {
      return await new Connection(parts, 'legacy').#open(new ProcessTransport(first));
    } catch (error) {
      if (!(error instanceof ProtocolError) || parts.signal.aborted) throw error;
      return new Connection(parts, 'auto').#open(new ProcessTransport(restart()));
    }
  }

  static toRelay(relay: McpRelay, parts: ConnectionParts) {
    return new Connection(parts, 'legacy').#open(relayTransport(relay));
  }

  static async toAddress({ config, credentials, http }: Remote, parts: ConnectionParts) {
    const url = new URL(config.url);
    const hasOwnKey = Object.keys(config.headers).some((name) => name.toLowerCase() === 'authorization');
    const options = {
      requestInit: { headers: config.headers },
      fetch: standardFetch(http),
      authProvider: hasOwnKey ? undefined : storedTokens({ config, credentials, http }, parts.signal),
    };
    const overSse = () => new Connection(parts, 'legacy').#open(new SSEClientTransport(url, options));
    if (config.type === 'sse') return overSse();
    try {
      return await new Connection(parts, 'auto').#open(new StreamableHTTPClientTransport(url, options));
    } catch (error) {
      // Without a type, the address may be an SSE endpoint, which refuses a POST.
      if (config.type || !(error instanceof SdkHttpError) || ![400, 404, 405].includes(error.status)) throw error;
      return overSse();
    }
  }

  private constructor(parts: ConnectionParts, mode: 'legacy' | 'auto') {
    this.#parts = parts;
    const { name, ask } = parts;
    const watch = { autoRefresh: false, debounceMs: 0, onChanged: () => void this.#refresh().catch(() => {}) };
    this.#client = new Client(
      { name: 'tongs', version: TONGS_VERSION },
      {
        capabilities: ask ? { elicitation: { form: {} } } : {},
        versionNegotiation: { mode },
        listChanged: { tools: watch, prompts: watch, resources: watch },
        logger: SILENT,
      },
    );
    if (ask) {
      this.#client.setRequestHandler('elicitation/create', (request, { mcpReq }) =>
        fillForm(name, request, ask, mcpReq.signal),
      );
    }
  }

  async request<Result>(send: (client: Client) => Promise<Result>): Promise<Result> {
    this.#requests += 1;
    try {
      return await send(this.#client);
    } catch (error) {
      throw this.#translate(error);
    } finally {
      this.#requests -= 1;
    }
  }

  async close(): Promise<void> {
    const { transport } = this.#client;
    this.#client.onclose = undefined;
    if (transport instanceof StreamableHTTPClientTransport) {
      await waitAtMost(
        GOODBYE_MS,
        transport.terminateSession().catch(() => {}),
      );
    }
    await this.#client.close();
  }

  async #open(transport: Transport): Promise<this> {
    const { signal, timeoutMs, onLost } = this.#parts;
    signal.throwIfAborted();
    // Neither the probe nor the wait for an SSE endpoint heeds the signal.
    const abandon = (): void => void transport.close();
    signal.addEventListener('abort', abandon);
    try {
      await this.#client.connect(transport, { signal, timeout: timeoutMs });
      await this.#refresh();
    } catch (error) {
      await transport.close();
      throw this.#translate(error);
    } finally {
      signal.removeEventListener('abort', abandon);
    }
    this.#client.onclose = onLost;
    this.#client.onerror = () => void this.#checkAlive();
    return this;
  }

  /** One at a time, so that an older list never replaces a newer one. Changes that pile up share the next. */
  #refresh(): Promise<void> {
    this.#nextRefresh ??= this.#lastRefresh.then(async () => {
      this.#nextRefresh = undefined;
      this.#parts.onCatalog(await readCatalog(this.#client, this.#parts.signal));
    });
    this.#lastRefresh = this.#nextRefresh.catch(() => {});
    return this.#nextRefresh;
  }

  /** A remote server that dies only breaks its streams, and a request on one would wait for its timeout. */
  async #checkAlive(): Promise<void> {
    // A request that failed by itself is over by then.
    await sleep(0);
    if (this.#checking || !this.#requests || this.#client.getProtocolEra() !== 'legacy') return;
    this.#checking = true;
    try {
      await this.#client.ping({ timeout: PING_MS });
    } catch (error) {
      if (error instanceof TypeError || error instanceof SdkHttpError) await this.#client.close();
    } finally {
      this.#checking = false;
    }
  }

  #translate(error: unknown): unknown {
    for (const cause of causesOf(error)) {
      if (cause instanceof SignInNeeded) return cause;
      if (cause instanceof InsufficientScopeError) {
        return new SignInNeeded({ scope: cause.requiredScope, resourceMetadataUrl: cause.resourceMetadataUrl });
      }
    }
    // The specification says 404. The reference server, and many that copy it, say 400.
    const forgotten =
      error instanceof SdkHttpError &&
      (error.status === 404 || (error.status === 400 && /session/i.test(error.message)));
    return forgotten && this.#client.transport?.sessionId ? new SessionExpired(error.message) : error;
  }
}
