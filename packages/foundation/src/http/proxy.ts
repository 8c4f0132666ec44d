import { BlockList, isIP } from 'node:net';
import { UserError } from '../contracts/errors.ts';

/** The proxy for a URL, by curl's reading of `HTTPS_PROXY`, `HTTP_PROXY`, `ALL_PROXY` and `NO_PROXY`. */
export function proxyTo(url: URL, env: NodeJS.ProcessEnv, direct = isLoopback(domainOf(url))): URL | undefined {
  // No proxy elsewhere can reach a server on this machine.
  if (direct) return undefined;
  const read = (name: string): string => (env[name] || env[name.toUpperCase()] || '').trim();
  const name = [`${url.protocol.slice(0, -1)}_proxy`, 'all_proxy'].find(read);
  const exceptions = read('no_proxy')
    .toLowerCase()
    .split(/[\s,]+/);
  if (!name || exceptions.some((entry) => covers(entry, url))) return undefined;
  const address = read(name).includes('://') ? read(name) : `http://${read(name)}`;
  if (/^https?:/i.test(address) && URL.canParse(address)) return new URL(address);
  throw new UserError(`${name.toUpperCase()} must be an http:// or https:// address. Correct it or unset it.`);
}

function covers(entry: string, url: URL): boolean {
  if (entry === '*') return true;
  if (entry.includes('/')) return inRange(domainOf(url), entry);
  const host = url.hostname;
  const domain = entry.replace(/^\*?\./, '');
  const port = url.port || (url.protocol === 'https:' ? 443 : 80);
  return [host, `${host}:${port}`, host.replace(/^\[|\]$/g, '')].some(
    (name) => domain !== '' && (name === domain || name.endsWith(`.${domain}`)),
  );
}

function inRange(address: string, range: string): boolean {
  const [start = '', bits = ''] = range.split('/');
  const version = isIP(start);
  if (!version || version !== isIP(address) || !/^\d+$/.test(bits) || Number(bits) > (version === 4 ? 32 : 128))
    return false;
  const family = version === 4 ? 'ipv4' : 'ipv6';
  const list = new BlockList();
  list.addSubnet(start, Number(bits), family);
  return list.check(address, family);
}

/** A URL's host as rules name it: no brackets, and no final dot to slip past a deny rule. */
export const domainOf = (url: URL): string => url.hostname.replace(/^\[|\]$|\.+$/g, '');

export const isLoopback = (domain: string): boolean => /(^|\.)localhost$|^127\.[\d.]+$|^::1$/.test(domain);
