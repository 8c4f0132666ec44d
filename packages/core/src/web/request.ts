import type { LookupAddress } from 'node:dns';
import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { messageOf, ToolError } from '@tongs/foundation';
import { decompressed, HttpClient, proxyTo } from '@tongs/foundation/http';

const MAX_MEGABYTES = 10;
const MAX_BYTES = MAX_MEGABYTES * 1024 * 1024;

export interface WebRequest {
  /** Names the proxy, if there is one. */
  env: NodeJS.ProcessEnv;
  headers: Record<string, string>;
  /** Makes it a POST. */
  body?: string;
  /** The only addresses to connect to. */
  addresses?: LookupAddress[];
  timeoutMs: number;
  signal: AbortSignal;
}

export interface WebResponse {
  status: number;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

/** One request, within the limits on time and size. It follows no redirect. */
export async function send(
  url: URL,
  { env, headers, body, addresses, timeoutMs, signal }: WebRequest,
): Promise<WebResponse> {
  const deadline = AbortSignal.timeout(timeoutMs);
  const client = new HttpClient(env);
  const proxy = proxyTo(url, env);
  try {
    const response = await client.send(url, {
      method: body ? 'POST' : 'GET',
      headers: { 'user-agent': 'Mozilla/5.0 (compatible; tongs)', 'accept-encoding': 'gzip, br', ...headers },
      body,
      addresses,
      signal: AbortSignal.any([signal, deadline]),
    });
    const status = response.statusCode ?? 0;
    const hasBody = status !== 204 && (status < 300 || status >= 400);
    const bytes = hasBody ? await readBody(response, url) : Buffer.alloc(0);
    deadline.throwIfAborted();
    return { status, headers: response.headers, body: bytes };
  } catch (error) {
    if (error instanceof ToolError) throw error;
    if (deadline.aborted) throw new ToolError(`${url.host} did not finish answering within ${timeoutMs / 1000} s.`);
    const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error).replace(/\.$/, '');
    throw new ToolError(
      `The request to ${url.host}${proxy ? ` through the proxy ${proxy.host}` : ''} failed: ${cause}.`,
    );
  } finally {
    client.close();
  }
}

/** The limit counts the bytes after decompression. */
async function readBody(response: IncomingMessage, url: URL): Promise<Buffer> {
  const tooLarge = new ToolError(`${url.href} is larger than the limit of ${MAX_MEGABYTES} MB.`);
  if (Number(response.headers['content-length']) > MAX_BYTES) throw tooLarge;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of await decompressed(response)) {
    size += chunk.length;
    if (size > MAX_BYTES) throw tooLarge;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
