import type { LookupAddress } from 'node:dns';
import { setMaxListeners } from 'node:events';
import * as http from 'node:http';
import type { LookupFunction, Socket } from 'node:net';
import { pipeline, Readable } from 'node:stream';
import type { ConnectionOptions, SecureContext } from 'node:tls';
import { codeOf, UserError } from '../contracts/errors.ts';
import { readTextFile } from '../files/index.ts';
import { proxyTo } from './proxy.ts';

const IDLE_MS = 50_000;
const CONNECT_MS = 15_000;
const KEEP_ALIVE = { keepAlive: true, noDelay: true };

export interface HttpRequest {
  method?: string;
  headers?: http.OutgoingHttpHeaders;
  body?: string | Uint8Array | Readable;
  /** Ends the request and its response. */
  signal: AbortSignal;
  /** Whether to skip the proxy. Default: only for a server on this machine. */
  direct?: boolean;
  /** The only addresses to connect to: a second look-up could give others than were judged. A proxy looks for itself. */
  addresses?: LookupAddress[];
  /** In place of the usual certificates and their check. */
  tls?: Pick<ConnectionOptions, 'secureContext' | 'rejectUnauthorized'>;
}

interface Channel {
  request: typeof http.request;
  agent: http.Agent;
  secureContext?: SecureContext;
}

/** The proxy's status would otherwise pass for the server's. */
export class ProxyRefused extends UserError {
  constructor({ host }: URL, status: number) {
    const cure = status === 407 ? 'Put the user and password into HTTPS_PROXY' : 'Check HTTPS_PROXY and NO_PROXY';
    super(`The proxy refused a connection to ${host} (${status}). ${cure}.`);
  }
}

/** How tongs makes every request: over kept-alive connections, direct or through the proxy that `env` names. */
export class HttpClient {
  readonly #env: NodeJS.ProcessEnv;
  readonly #channels = new Map<string, Promise<Channel>>();
  readonly #spares = new Map<string, Socket>();
  readonly #closing = new AbortController();

  constructor(env: NodeJS.ProcessEnv) {
    this.#env = env;
  }

  /** Resolves once the response has begun. It follows no redirect. */
  async send(url: URL, request: HttpRequest): Promise<http.IncomingMessage> {
    const channel = await this.#channelTo(url, request);
    request.signal.throwIfAborted();
    return exchange(channel, url, request);
  }

  /** Gets the TLS handshake done ahead of a request. Nothing else is sent. */
  async warm(url: URL): Promise<void> {
    if (url.protocol !== 'https:' || proxyTo(url, this.#env, false)) return;
    const [{ agent, secureContext }, { connect }, { isIP }] = await Promise.all([
      this.#channelTo(url, {}),
      import('node:tls'),
      import('node:net'),
    ]);
    if (this.#spares.has(url.origin) || Object.keys({ ...agent.sockets, ...agent.freeSockets }).length) return;
    const host = url.hostname.replace(/^\[|\]$/g, '');
    const socket = connect({
      host,
      port: Number(url.port || 443),
      servername: isIP(host) ? undefined : host,
      secureContext,
    });
    const forget = (): void => void (this.#spares.get(url.origin) === socket && this.#spares.delete(url.origin));
    socket.unref().setNoDelay().setTimeout(IDLE_MS, socket.destroy).on('error', forget).on('close', forget);
    this.#spares.set(url.origin, socket);
  }

  close(): void {
    this.#closing.abort();
    for (const socket of this.#spares.values()) socket.destroy();
    for (const channel of this.#channels.values()) channel.then(({ agent }) => agent.destroy()).catch(() => {});
  }

  #channelTo(url: URL, { direct, addresses }: Pick<HttpRequest, 'direct' | 'addresses'>): Promise<Channel> {
    const key = [url.origin, ...(addresses?.map(({ address }) => address) ?? [])].join(' ');
    const channel = this.#channels.get(key) ?? this.#open(url, key, proxyTo(url, this.#env, direct), addresses);
    this.#channels.set(key, channel);
    return channel;
  }

  async #open(url: URL, key: string, proxy: URL | undefined, addresses?: LookupAddress[]): Promise<Channel> {
    const { request, Agent } = url.protocol === 'https:' ? await import('node:https') : http;
    const secureContext = url.protocol === 'https:' ? await trustOf(this.#env) : undefined;
    if (proxy) {
      // Each connection to the proxy listens to it.
      setMaxListeners(0, this.#closing.signal);
      const { agentThrough } = await import('./proxy-agent.ts');
      return {
        request,
        secureContext,
        agent: agentThrough(proxy, url, { ...KEEP_ALIVE, signal: this.#closing.signal }),
      };
    }
    const agent = new Agent({ ...KEEP_ALIVE, lookup: addresses && pinnedTo(addresses) });
    const connect = agent.createConnection.bind(agent);
    agent.createConnection = (...args) => {
      const spare = this.#spares.get(key);
      this.#spares.delete(key);
      return spare?.writable ? spare.setTimeout(0).ref() : connect(...args);
    };
    return { request, agent, secureContext };
  }
}

/** Node reads NODE_EXTRA_CA_CERTS only as it starts, which is before the settings can name one. */
async function trustOf({ NODE_EXTRA_CA_CERTS: path }: NodeJS.ProcessEnv): Promise<SecureContext | undefined> {
  if (!path || path === process.env.NODE_EXTRA_CA_CERTS) return undefined;
  const extra = readTextFile(path);
  if (!extra) throw new UserError(`NODE_EXTRA_CA_CERTS names ${path}, which is missing or empty. Give the whole path.`);
  const { createSecureContext, rootCertificates } = await import('node:tls');
  return createSecureContext({ ca: [...rootCertificates, extra] });
}

export const pinnedTo =
  (addresses: LookupAddress[]): LookupFunction =>
  (_name, { all }, callback) => {
    const [first] = addresses;
    process.nextTick(() => {
      if (!first) callback(Object.assign(new Error('its name was not found'), { code: 'ENOTFOUND' }), []);
      else if (all) callback(null, addresses);
      else callback(null, first.address, first.family);
    });
  };

function exchange(channel: Channel, url: URL, request: HttpRequest): Promise<http.IncomingMessage> {
  const { method, headers, body, signal, tls } = request;
  return new Promise((resolve, reject) => {
    let answered = false;
    const options = { agent: channel.agent, secureContext: channel.secureContext, ...tls, method, headers };
    const outgoing = channel.request(url, options, (incoming) => {
      answered = true;
      resolve(incoming);
    });
    // A request that still waits for a proxy's tunnel reports no error of its own.
    const fail = (error: Error): void => {
      reject(error);
      outgoing.destroy(error);
    };
    const abort = (): void => fail(new Error('The request was stopped.'));
    outgoing.on('proxyConnect', ({ statusCode }: { statusCode: number }) => {
      if (statusCode !== 200) reject(new ProxyRefused(url, statusCode));
    });
    signal.addEventListener('abort', abort);
    outgoing.on('close', () => signal.removeEventListener('abort', abort));
    outgoing.on('error', (error) => {
      // The server closed an idle connection just as it was taken up again.
      const stale = !answered && outgoing.reusedSocket && ['ECONNRESET', 'EPIPE'].includes(codeOf(error) ?? '');
      if (stale && !(body instanceof Readable)) resolve(exchange(channel, url, request));
      else reject(error);
    });
    outgoing.on('socket', (socket) => {
      if (!socket.connecting) return;
      // The system would wait two minutes for a host that drops packets.
      const giveUp = (): void => fail(Object.assign(new Error('No connection.'), { code: 'ETIMEDOUT' }));
      const timer = setTimeout(giveUp, CONNECT_MS).unref();
      socket.once('connect', () => clearTimeout(timer));
    });
    if (body instanceof Readable) pipeline(body, outgoing, () => {});
    else outgoing.end(body);
  });
}

export async function decompressed(incoming: http.IncomingMessage): Promise<Readable> {
  const encoding = incoming.headers['content-encoding'] ?? '';
  if (!/gzip|deflate|br/i.test(encoding)) return incoming;
  const { createBrotliDecompress, createUnzip } = await import('node:zlib');
  return pipeline(incoming, /br/i.test(encoding) ? createBrotliDecompress() : createUnzip(), () => {});
}
