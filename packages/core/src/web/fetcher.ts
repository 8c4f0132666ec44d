import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { type Access, codeOf, type PreparedCall, type RunContext, ToolError } from '@tongs/foundation';
import { isPlainlyPrivate, isPrivateAddress } from '@tongs/foundation/addresses';
import { canonicalHost } from '@tongs/foundation/connections';
import { domainOf, proxyTo } from '@tongs/foundation/http';
import { textOfResponse } from './content.ts';
import { send } from './request.ts';

const MAX_REDIRECTS = 10;
const MAX_URL_CHARACTERS = 4000;
const PAGE_CHARACTERS = 30_000;
const ERROR_CHARACTERS = 1000;
const CACHE_MS = 5 * 60_000;
const CACHED_PAGES = 8;
const REDIRECTS = [301, 302, 303, 307, 308];
const ACCEPT = 'text/markdown, text/html;q=0.9, */*;q=0.8';

type WebAccess = Extract<Access, { kind: 'web' }>;

interface Page {
  url: URL;
  text: string;
  /** All that fetching it needed. The cache must not spare a later call any of them. */
  accesses: WebAccess[];
  fetchedAt: number;
}

export interface FetcherOptions {
  /** Names the proxy, if there is one. */
  env: NodeJS.ProcessEnv;
  resolve?(domain: string): Promise<LookupAddress[]>;
  /** The host's port that leads to a sandboxed command's server at this one. */
  published?(port: number): Promise<number | undefined>;
  timeoutMs?: number;
}

export class WebFetcher {
  readonly #resolve: (domain: string) => Promise<LookupAddress[]>;
  readonly #env: NodeJS.ProcessEnv;
  readonly #published: FetcherOptions['published'];
  readonly #timeoutMs: number;
  readonly #cache = new Map<string, Page>();

  constructor({
    env,
    published,
    resolve = (domain) => lookup(domain, { all: true }),
    timeoutMs = 30_000,
  }: FetcherOptions) {
    this.#env = env;
    this.#published = published;
    this.#resolve = resolve;
    this.#timeoutMs = timeoutMs;
  }

  /** `room` is the most characters that the model can take at once. */
  async prepare({ url: address, offset = 0 }: { url: string; offset?: number }, room: number): Promise<PreparedCall> {
    const url = webUrl(withScheme(address.trim()));
    const { access } = await this.#destination(url);
    return {
      title: `Fetch ${url.href}`,
      access: [access],
      preview: async () => ({ kind: 'text', text: url.href }),
      run: async ({ authorize, signal }) => {
        const page = await this.#page(url, offset, { authorize: onlyOnce(authorize, access), signal });
        const moved = page.url.href === url.href ? '' : `[Redirected to ${page.url.href}]\n\n`;
        return { text: moved + excerpt(page.text, offset, Math.min(room, PAGE_CHARACTERS)) };
      },
    };
  }

  async #page(url: URL, offset: number, context: Pick<RunContext, 'authorize' | 'signal'>): Promise<Page> {
    const cached = this.#cache.get(url.href);
    // A local server's page changes with every edit, so its copy serves only for reading on.
    const usable = offset > 0 || !cached?.accesses.some((access) => access.privateAddress);
    if (cached && usable && Date.now() - cached.fetchedAt < CACHE_MS) {
      for (const access of cached.accesses) await context.authorize(access);
      return cached;
    }
    const page = await this.#follow(url, context);
    this.#cache.delete(url.href);
    this.#cache.set(url.href, page);
    for (const oldest of [...this.#cache.keys()].slice(0, -CACHED_PAGES)) this.#cache.delete(oldest);
    return page;
  }

  async #follow(start: URL, { authorize, signal }: Pick<RunContext, 'authorize' | 'signal'>): Promise<Page> {
    const accesses: WebAccess[] = [];
    let url = start;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const { access: named, target } = await this.#destination(url);
      await authorize(named);
      const proxy = proxyTo(url, this.#env);
      const addresses = await this.#addressesOf(named.domain, proxy);
      // A name that only the proxy can look up may be a private one.
      const isPrivate = !addresses.length || addresses.some(({ address }) => isPrivateAddress(address));
      const resolved = isPrivate ? { ...named, privateAddress: true } : named;
      await authorize(resolved);
      accesses.push(resolved);

      const response = await send(target, {
        headers: { accept: ACCEPT, host: url.host },
        addresses,
        env: this.#env,
        timeoutMs: this.#timeoutMs,
        signal,
      });
      const { status, headers } = response;
      if (REDIRECTS.includes(status) && headers.location) {
        url = webUrl(headers.location, url);
        continue;
      }
      if (status < 300)
        return { url, text: await textOfResponse(response, url, signal), accesses, fetchedAt: Date.now() };
      const said = await textOfResponse(response, url, signal).catch(() => '');
      throw new ToolError(`${url.href} answered with HTTP ${status}.\n${said.slice(0, ERROR_CHARACTERS)}`.trim());
    }
    throw new ToolError(`${start.href} redirects more than ${MAX_REDIRECTS} times.`);
  }

  async #destination(url: URL): Promise<{ access: WebAccess; target: URL }> {
    const access = accessTo(url);
    const port = canonicalHost(access.domain) === 'localhost' && (await this.#published?.(Number(url.port || 80)));
    if (!port) return { access, target: url };
    const target = Object.assign(new URL(url), { hostname: '127.0.0.1', port });
    return { access: { ...access, ownServer: true }, target };
  }

  #addressesOf(domain: string, proxy: URL | undefined): Promise<LookupAddress[]> {
    return this.#resolve(domain).catch((error) => {
      if (proxy) return [];
      throw new ToolError(`The host ${domain} was not found (${codeOf(error)}). Check the URL.`);
    });
  }
}

function withScheme(address: string): string {
  if (/^[a-z][a-z\d+.-]*:(?!\d+(?:\/|$))/i.test(address)) return address;
  return `${isPlainlyPrivate(address.split(/[:/]/)[0] ?? '') ? 'http' : 'https'}://${address}`;
}

function webUrl(address: string, base?: URL): URL {
  if (address.length > MAX_URL_CHARACTERS) throw new ToolError(`The URL is over ${MAX_URL_CHARACTERS} characters.`);
  if (!URL.canParse(address, base?.href)) throw new ToolError(`"${address}" is not a URL.`);
  const url = new URL(address, base);
  if (!/^https?:$/.test(url.protocol)) throw new ToolError(`Only http and https URLs can be fetched, not ${url.href}.`);
  // `https://trusted.example@other.example` would mislead whoever approves it.
  if (url.username || url.password) throw new ToolError('A URL with a user name or password cannot be fetched.');
  url.hash = '';
  return url;
}

function accessTo(url: URL): WebAccess {
  const domain = domainOf(url);
  return { kind: 'web', domain, ...(isPlainlyPrivate(domain) && { privateAddress: true }) };
}

/** Within one call, nobody is asked twice for the same. */
function onlyOnce(authorize: RunContext['authorize'], approved: Access): RunContext['authorize'] {
  const known = new Set([JSON.stringify(approved)]);
  return async (access) => {
    if (!known.has(JSON.stringify(access))) await authorize(access);
    known.add(JSON.stringify(access));
  };
}

function excerpt(text: string, offset: number, length: number): string {
  if (offset && offset >= text.length) throw new ToolError(`The page has only ${text.length} characters.`);
  if (offset + length >= text.length) return text.slice(offset);
  const lineEnd = text.lastIndexOf('\n', offset + length) + 1;
  const splitsPair = /[\ud800-\udbff]/.test(text[offset + length - 1] ?? '');
  const end = lineEnd > offset + length / 2 ? lineEnd : offset + length - Number(splitsPair);
  return `${text.slice(offset, end)}\n[Characters ${offset}-${end} of ${text.length}. For more, call again with offset ${end}.]`;
}
