import { Readable } from 'node:stream';
import { decompressed, type HttpClient } from './client.ts';

const MAX_REDIRECTS = 20;
const REDIRECTS = [301, 302, 303, 307, 308];
const HARMLESS = /^(accept|content-type|user-agent|mcp-)/;
const WITHOUT_BODY = [204, 205, 304];

/** `fetch` over `client`, for a library that needs the standard's own classes. `until` ends all of its requests. */
export function standardFetch(client: HttpClient, until?: AbortSignal) {
  return async (address: string | URL, init: RequestInit = {}): Promise<Response> => {
    const request = new Request(address, { ...init, signal: null });
    const signal = AbortSignal.any([init.signal ?? [], until ?? []].flat());
    let [url, method] = [new URL(request.url), request.method];
    let headers: Record<string, string> = {
      'user-agent': 'tongs',
      accept: '*/*',
      ...Object.fromEntries(request.headers),
    };
    let body = request.body ? new Uint8Array(await request.arrayBuffer()) : undefined;
    for (let redirects = 0; ; redirects++) {
      const incoming = await client.send(url, { method, headers, body, signal }).catch((cause) => {
        signal.throwIfAborted();
        throw new TypeError('fetch failed', { cause });
      });
      const { statusCode: status = 0, statusMessage: statusText, headersDistinct } = incoming;
      const { location } = incoming.headers;
      if (!location || !REDIRECTS.includes(status) || request.redirect === 'manual') {
        const content = WITHOUT_BODY.includes(status) ? void incoming.resume() : await decompressed(incoming);
        const pairs = Object.entries(headersDistinct).map(([name, values = []]) => [name, values.join(', ')]);
        const response = new Response(content && (Readable.toWeb(content) as ReadableStream), {
          status,
          statusText,
          headers: pairs,
        });
        return Object.defineProperty(response, 'url', { value: url.href });
      }
      incoming.resume();
      if (request.redirect === 'error' || redirects >= MAX_REDIRECTS)
        throw new TypeError(`${url} redirects to ${location}`);
      const next = new URL(location, url);
      // Any header may hold a key, which is for the host that the user chose.
      if (next.origin !== url.origin)
        headers = Object.fromEntries(Object.entries(headers).filter(([name]) => HARMLESS.test(name)));
      if (status < 307 && method !== 'HEAD') [method, body] = ['GET', undefined];
      url = next;
    }
  };
}
