import type { LookupAddress } from 'node:dns';
import { once } from 'node:events';
import { request as httpRequest, type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import type { LookupFunction } from 'node:net';
import { pipeline, type Readable, type Transform } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { messageOf, ToolError } from '@tongs/foundation';
import { proxyAgents, proxyFor } from '@tongs/foundation/proxy';
import { domainOf, isLoopback } from './addresses.ts';

const MAX_MEGABYTES = 10;
const MAX_BYTES = MAX_MEGABYTES * 1024 * 1024;
const DECOMPRESSORS: Record<string, () => Transform> = {
  gzip: createUnzip,
  deflate: createUnzip,
  br: createBrotliDecompress,
};

export interface WebRequest {
  headers: Record<string, string>;
  /** Makes it a POST. */
  body?: string;
  /** The only addresses to connect to. A second look-up could give others than those that were judged. */
  addresses?: LookupAddress[];
  /** Takes the place of `addresses`: a proxy looks the name up itself. */
  proxy?: URL;
  timeoutMs: number;
  signal: AbortSignal;
}

export interface WebResponse {
  status: number;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

/** A proxy elsewhere cannot reach a server on this machine. */
export const proxyTo = (url: URL, env: NodeJS.ProcessEnv): URL | undefined =>
  isLoopback(domainOf(url)) ? undefined : proxyFor(url, env);

/** One request, within the limits on time and size. It follows no redirect. */
export async function send(
  url: URL,
  { headers, body, addresses, proxy, timeoutMs, signal }: WebRequest,
): Promise<WebResponse> {
  const deadline = AbortSignal.timeout(timeoutMs);
  const either = AbortSignal.any([signal, deadline]);
  const request = (url.protocol === 'https:' ? httpsRequest : httpRequest)(url, {
    method: body ? 'POST' : 'GET',
    headers: { 'user-agent': 'Mozilla/5.0 (compatible; tongs)', 'accept-encoding': 'gzip, br', ...headers },
    agent: proxy ? (await proxyAgents()).agentThrough(proxy, url, { signal: either }) : false,
    lookup: addresses && !proxy ? pinnedTo(addresses) : undefined,
    signal: either,
  });
  try {
    // After the response has begun, its own stream reports a failure.
    const [response] = (await once(request.on('error', () => {}).end(body), 'response')) as [IncomingMessage];
    const status = response.statusCode ?? 0;
    const hasBody = status !== 204 && (status < 300 || status >= 400);
    const bytes = hasBody ? await readBody(response, url) : Buffer.alloc(0);
    deadline.throwIfAborted();
    return { status, headers: response.headers, body: bytes };
  } catch (error) {
    if (error instanceof ToolError) throw error;
    if (deadline.aborted) throw new ToolError(`${url.host} did not finish answering within ${timeoutMs / 1000} s.`);
    const cause = error instanceof AggregateError ? error.errors[0] : error;
    throw new ToolError(
      `The request to ${url.host}${proxy ? ` through the proxy ${proxy.host}` : ''} failed: ${messageOf(cause)}.`,
    );
  } finally {
    request.destroy();
  }
}

const pinnedTo =
  (addresses: LookupAddress[]): LookupFunction =>
  (_name, { all }, callback) => {
    const [{ address, family }] = addresses as [LookupAddress];
    process.nextTick(() => (all ? callback(null, addresses) : callback(null, address, family)));
  };

/** The limit counts the bytes after decompression. */
async function readBody(response: IncomingMessage, url: URL): Promise<Buffer> {
  const tooLarge = new ToolError(`${url.href} is larger than the limit of ${MAX_MEGABYTES} MB.`);
  if (Number(response.headers['content-length']) > MAX_BYTES) throw tooLarge;
  const decompress = DECOMPRESSORS[response.headers['content-encoding']?.toLowerCase() ?? ''];
  const stream: Readable = decompress ? pipeline(response, decompress(), () => {}) : response;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > MAX_BYTES) throw tooLarge;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
