import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { connect, isIP, type Socket } from 'node:net';
import { createSecureContext, type SecureContext, TLSSocket } from 'node:tls';
import { canonicalHost, inBrackets } from '@tongs/foundation/connections';
import { pinnedTo, proxyTo } from '@tongs/foundation/http';
import { waitAtMost } from '@tongs/foundation/waiting';
import { type PrepareRequestFunctionOpts, type PrepareRequestFunctionResult, RequestError, Server } from 'proxy-chain';
import type { KeyAndCertificate } from './certificates.ts';
import { type Address, ignore } from './door.ts';
import { Blocked, Gate, isBrowser, placeOf } from './gate.ts';
import type { NetworkOptions } from './options.ts';
import { addressOf, type Registries } from './registries/registries.ts';
import { Relay } from './relay.ts';
import { certificateFor } from './trust.ts';
import { Upstream } from './upstream.ts';
import type { Visitor } from './visitor.ts';

/** A client that stays silent for this long waits for the server's greeting, and so speaks no HTTP. */
const FIRST_WORD_MS = { web: 10_000, other: 500 };
/** With the buffer of Node 20, a download stops at each TLS record and takes 15% longer. */
const AS_SERVER = { isServer: true, ALPNProtocols: ['http/1.1'], highWaterMark: 64 * 1024 };
const TLS_HANDSHAKE = 0x16;
const REQUEST_LINE = /^[A-Z]{3,9} \/\S*(?: HTTP\/1|$)/;

interface Caller {
  visitor: Visitor;
  /** What it must show, where others can reach the proxy too. */
  password?: string;
  /** Where its requests go, unless each says so itself. */
  origin?: string;
}

export interface ProxyParts {
  options: NetworkOptions;
  registries: Registries;
  authority: KeyAndCertificate;
}

/** Takes the connections of sandboxed commands. It loads with the first one. */
export class NetworkProxy {
  readonly #parts: ProxyParts;
  readonly #gate: Gate;
  readonly #upstream: Upstream;
  readonly #relay: Relay;
  readonly #callers = new WeakMap<Socket, Caller>();
  readonly #contexts = new Map<string, Promise<SecureContext>>();
  /** Speaks the proxy protocol, and makes the tunnels that may carry anything. */
  readonly #front = new Server({ prepareRequestFunction: (request) => this.#onConnect(request) });
  /** Reads the requests inside the other tunnels. A question may keep one waiting for long. */
  readonly #inner = createServer({ requestTimeout: 0 }, (request, response) => this.#onRequest(request, response));

  constructor(parts: ProxyParts) {
    this.#parts = parts;
    this.#gate = new Gate(parts.options, parts.registries);
    this.#upstream = new Upstream(parts.options.env);
    this.#relay = new Relay(this.#gate, parts.registries, this.#upstream);
    this.#front.server
      .removeAllListeners('request')
      .on('request', (request, response) => this.#onRequest(request, response));
    parts.registries.fetch = (url, registry, request) => this.#upstream.send(url, { registry }, request);
  }

  /** Call it before a connection is handed over. */
  async catchUp(): Promise<this> {
    const { registries, options } = this.#parts;
    await registries.followProject(options.loginFiles());
    return this;
  }

  /** From a program that knows it talks to a proxy. */
  accept(socket: Socket, caller: Caller): void {
    this.#callers.set(socket, caller);
    this.#front.server.emit('connection', socket);
  }

  /** From one that takes tongs for the server. Resolves to whether it was not refused outright. */
  async intercept(
    socket: Socket,
    visitor: Visitor,
    { host: written, port }: Address,
    distrusts = false,
  ): Promise<boolean> {
    const address = { host: canonicalHost(written), port };
    try {
      // A registry on this machine needs its login too, and seldom speaks TLS.
      if (this.#gate.mustLookInside(visitor, address, distrusts && port !== 80 && address.host !== 'localhost')) {
        const first = await firstBytes(socket, FIRST_WORD_MS[port === 80 || port === 443 ? 'web' : 'other']);
        const isTls = first[0] === TLS_HANDSHAKE;
        if (isTls || REQUEST_LINE.test(first.toString('latin1', 0, 8192))) {
          const plain = isTls ? await this.#endTls(socket, visitor, address) : socket;
          const host = this.#parts.registries.knownAt(address)?.url.hostname ?? inBrackets(address.host);
          this.#callers.set(plain, { visitor, origin: `http${isTls ? 's' : ''}://${host}:${port}` });
          this.#inner.emit('connection', plain);
          return true;
        }
        // It only wanted to know whether the port is open.
        if (!first.length && (socket.destroyed || socket.readableEnded)) return !!socket.destroy();
      }
      const { addresses } = await this.#gate.admit(visitor, { ...address, sends: true });
      const server = connect({ host: written, port, lookup: pinnedTo(addresses), allowHalfOpen: true, noDelay: true });
      socket.on('close', () => server.destroySoon());
      await once(server, 'connect');
      socket.on('error', () => server.destroy()).pipe(server);
      server.on('error', () => socket.destroy()).pipe(socket);
      return true;
    } catch (error) {
      if (!(error instanceof Blocked)) visitor.tell(this.#upstream.failure(address, error));
      if (!socket.destroyed) socket.resetAndDestroy();
      return !(error instanceof Blocked);
    }
  }

  /** Names the hosts at which a program broke off when it saw the sandbox's certificate. */
  review(visitor: Visitor): boolean {
    const failed = [...visitor.handshakes.values()].filter((address) => address !== 'trusted');
    for (const address of failed) this.#gate.noteDistrust(visitor, address);
    visitor.handshakes.clear();
    return failed.length > 0;
  }

  close(): void {
    this.#front.closeConnections();
    this.#upstream.close();
  }

  #callerOf({ socket, headers }: IncomingMessage): Caller | undefined {
    const caller = this.#callers.get(socket);
    const shown = headers['proxy-authorization'] === `Basic ${btoa(`tongs:${caller?.password}`)}`;
    return !caller?.password || shown ? caller : undefined;
  }

  #onRequest(request: IncomingMessage, response: ServerResponse): void {
    const caller = this.#callerOf(request);
    if (!caller) return void response.writeHead(407, { 'proxy-authenticate': 'Basic realm="tongs"' }).end();
    const { url = '' } = request;
    const address = caller.origin ? url.startsWith('/') && caller.origin + url : /^https?:\/\//i.test(url) && url;
    if (!address || !URL.canParse(address)) return void response.writeHead(400).end();
    const target = Object.assign(new URL(address), { username: '', password: '' });
    caller.visitor.handshakes.set(placeOf(addressOf(target)), 'trusted');
    void this.#relay.serve(caller.visitor, target, request, response);
  }

  async #onConnect({ request, hostname, port }: PrepareRequestFunctionOpts): Promise<PrepareRequestFunctionResult> {
    const visitor = this.#callerOf(request)?.visitor;
    if (!visitor) return { requestAuthentication: true };
    const address = { host: canonicalHost(hostname), port };
    if (!/^[\w.:-]+$/.test(address.host)) throw new RequestError('That is no host.', 400);
    const client = request.headers['user-agent'];
    if (!isBrowser(client) && this.#gate.mustLookInside(visitor, address)) {
      const tunnel = createServer().removeAllListeners('connection');
      return { customConnectServer: tunnel.on('connection', (socket) => this.intercept(socket, visitor, address)) };
    }
    const { addresses } = await this.#gate.admit(visitor, { ...address, sends: true, client }).catch((error) => {
      throw error instanceof Blocked ? new RequestError(error.message, 403) : error;
    });
    request.url = `${inBrackets(address.host)}:${port}`;
    const proxy = proxyTo(new URL(`https://${request.url}`), this.#parts.options.env);
    if (proxy) return { upstreamProxyUrl: proxy.href };
    if (!addresses.length) visitor.tell(this.#upstream.failure(address, 'its name was not found'));
    return { dnsLookup: pinnedTo(addresses) as PrepareRequestFunctionResult['dnsLookup'] };
  }

  async #endTls(socket: Socket, visitor: Visitor, address: Address): Promise<TLSSocket> {
    const { authority, options } = this.#parts;
    const { host } = address;
    // Behind a proxy, npm checks the certificate of an IP address against `localhost`.
    const names = host === 'localhost' ? [host, '127.0.0.1', '::1'] : [host, ...(isIP(host) ? ['localhost'] : [])];
    const context =
      this.#contexts.get(host) ?? certificateFor(names, authority, options.home).then(createSecureContext);
    this.#contexts.set(host, context);
    const plain = new TLSSocket(socket, { ...AS_SERVER, secureContext: await context });
    visitor.handshakes.set(placeOf(address), visitor.handshakes.get(placeOf(address)) ?? address);
    return plain.on('error', ignore);
  }
}

/** Leaves them in the socket. */
async function firstBytes(socket: Socket, waitMs: number): Promise<Buffer> {
  const stop = new AbortController();
  const events = ['readable', 'close'].map((name) => once(socket, name, { signal: stop.signal }).catch(ignore));
  await waitAtMost(waitMs, Promise.race(events));
  stop.abort();
  const bytes: Buffer | null = socket.read();
  if (bytes) socket.unshift(bytes);
  return bytes ?? Buffer.alloc(0);
}
