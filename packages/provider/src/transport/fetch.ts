import type { Readable } from 'node:stream';
import { ModelError } from '@tongs/foundation';
import { decompressed, type HttpClient, ProxyRefused } from '@tongs/foundation/http';
import { gatherPackets } from './gather.ts';
import { Headers, type HeadersSource, Response } from './web-classes.ts';

const MAX_REDIRECTS = 3;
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
  client: HttpClient;
  /** Ends the request and its body, whatever signal an SDK passes. */
  signal: AbortSignal;
  /** Added to the SDK's. */
  headers: Record<string, string>;
  /** Skips the proxy. */
  direct: boolean;
}

/** The `fetch` that the SDKs get: node:http behind as much of the standard as they use. */
export function fetchOver({ client, signal, headers, direct }: Binding): typeof fetch {
  async function send(url: URL, init: Init, redirects = 0): Promise<Response> {
    const all = Object.fromEntries([UNCOMPRESSED, ...new Headers(init.headers), ...new Headers(headers)]);
    const incoming = await client
      .send(url, { method: init.method, headers: all, body: init.body, signal, direct })
      .catch((error) => {
        throw error instanceof ProxyRefused ? new ModelError('unreachable', error.message) : error;
      });
    gatherPackets(incoming);
    // Some gateways compress whatever was asked for.
    const response = new Response(chunksOf(await decompressed(incoming)), {
      status: incoming.statusCode,
      headers: incoming.headers,
    });
    response.discard = () => incoming.destroy();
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
