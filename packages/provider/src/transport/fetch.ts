import type { IncomingMessage, RequestOptions } from 'node:http';
import { pipeline, type Readable } from 'node:stream';
import { codeOf, ModelError } from '@tongs/foundation';
import type { Connections } from './connections.ts';
import { Headers, type HeadersSource, Response } from './web-classes.ts';

const MAX_REDIRECTS = 3;
const CONNECT_MS = 15_000;
/** A request that names no encoding accepts all, and a compressing proxy holds a stream's events back. */
const UNCOMPRESSED = ['accept-encoding', 'identity'];

/** A response that is no answer. It is thrown past the SDKs, which would each keep another part of it. */
export class HttpFailure extends Error {
  readonly status: number;
  readonly headers: Headers;

  constructor({ status, headers }: Response, body: string) {
    super(body);
    this.status = status;
    this.headers = headers;
  }
}

interface Init {
  method?: string;
  headers?: HeadersSource;
  body?: string | Uint8Array;
}

interface Binding {
  connections: Connections;
  /** Ends the request and its body, whatever signal an SDK passes. */
  signal: AbortSignal;
  /** Added to the SDK's. */
  headers: Record<string, string>;
  /** Skips the proxy. */
  direct: boolean;
}

/** The `fetch` that the SDKs get: node:http behind as much of the standard as they use. */
export function fetchOver({ connections, signal, headers, direct }: Binding): typeof fetch {
  async function send(url: URL, init: Init, redirects = 0): Promise<Response> {
    const { request, agent } = await connections.to(url, direct);
    const all = Object.fromEntries([UNCOMPRESSED, ...new Headers(init.headers), ...new Headers(headers)]);
    signal.throwIfAborted();
    const incoming = await exchange(request, url, { agent, method: init.method, headers: all }, init.body, signal);
    const response = new Response(chunksOf(await plain(incoming)), {
      status: incoming.statusCode,
      headers: incoming.headers,
    });
    if (response.ok && !response.headers.get('content-type')?.startsWith('text/html')) return response;

    const body = await response.text().catch(() => '');
    const next = new URL(response.headers.get('location') ?? '', url);
    // The key goes to no host but the one that the user chose.
    const follows = [307, 308].includes(response.status) && next.origin === url.origin && redirects < MAX_REDIRECTS;
    if (follows) return send(next, init, redirects + 1);
    throw new HttpFailure(response, body);
  }
  return ((url: string | URL, init: Init = {}) => send(new URL(url), init)) as unknown as typeof fetch;
}

function exchange(
  request: typeof import('node:http').request,
  url: URL,
  options: RequestOptions,
  body: Init['body'],
  signal: AbortSignal,
): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    let answered = false;
    const outgoing = request(url, options, (incoming) => {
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
      if (statusCode !== 200) reject(tunnelRefused(url, statusCode));
    });
    signal.addEventListener('abort', abort);
    outgoing.on('close', () => signal.removeEventListener('abort', abort));
    outgoing.on('error', (error) => {
      // The server closed an idle connection just as it was taken up again.
      const stale = !answered && outgoing.reusedSocket && ['ECONNRESET', 'EPIPE'].includes(codeOf(error) ?? '');
      if (stale) resolve(exchange(request, url, options, body, signal));
      else reject(error);
    });
    outgoing.on('socket', (socket) => {
      if (!socket.connecting) return;
      // The system would wait two minutes for a host that drops packets.
      const giveUp = (): void => fail(Object.assign(new Error('No connection.'), { code: 'ETIMEDOUT' }));
      const timer = setTimeout(giveUp, CONNECT_MS).unref();
      socket.once('connect', () => clearTimeout(timer));
    });
    outgoing.end(body);
  });
}

/** The proxy's status would otherwise pass for the provider's, and a 403 for a wrong key. */
function tunnelRefused({ host }: URL, status: number): ModelError {
  const cure = status === 407 ? 'Put the user and password into HTTPS_PROXY' : 'Check HTTPS_PROXY and NO_PROXY';
  return new ModelError('unreachable', `The proxy refused a connection to ${host} (${status}). ${cure}.`);
}

/** Some gateways compress whatever was asked for. */
async function plain(incoming: IncomingMessage): Promise<Readable> {
  if (!/gzip|deflate/i.test(incoming.headers['content-encoding'] ?? '')) return incoming;
  return pipeline(incoming, (await import('node:zlib')).createUnzip(), () => {});
}

/**
 * The body flows whether or not it is read to its end, which frees the connection for the next request.
 * Chunks that arrive together are handed over as one.
 */
function chunksOf(incoming: Readable): AsyncIterator<Uint8Array> {
  const arrived: Buffer[] = [];
  let wake = (): void => {};
  let failure: Error | undefined;
  incoming
    .on('data', (chunk: Buffer) => {
      arrived.push(chunk);
      wake();
    })
    .on('error', (error) => {
      failure = error;
      wake();
    })
    .on('end', () => wake());
  return {
    async next() {
      while (!arrived.length) {
        if (failure) throw failure;
        if (incoming.readableEnded) return { done: true, value: undefined };
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
      return { value: arrived.length > 1 ? Buffer.concat(arrived.splice(0)) : (arrived.pop() as Buffer) };
    },
  };
}
