import { UserError } from '../contracts/errors.ts';

/** The proxy for a URL, by curl's reading of `HTTPS_PROXY`, `HTTP_PROXY`, `ALL_PROXY` and `NO_PROXY`. */
export function proxyFor(url: URL, env: NodeJS.ProcessEnv): URL | undefined {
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
  const host = url.hostname;
  const domain = entry.replace(/^\*?\./, '');
  const port = url.port || (url.protocol === 'https:' ? 443 : 80);
  return [host, `${host}:${port}`, host.replace(/^\[|\]$/g, '')].some(
    (name) => domain !== '' && (name === domain || name.endsWith(`.${domain}`)),
  );
}
