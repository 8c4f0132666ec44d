// What the rules say of a sandboxed command's connections.
import { allowing, strictest } from '../permissions/finding.ts';
import { matchesWildcard, type Rule } from '../permissions/rule.ts';

export interface Connection {
  /** As `canonicalHost` spells it. */
  host: string;
  port: number;
  /** It is more than a download. */
  sends: boolean;
}

/** One spelling for each host, so that no other slips past a rule. */
export function canonicalHost(written: string): string {
  const bare = written.toLowerCase().replace(/^\[|\]$|\.+$/g, '');
  const url = `http://${inBrackets(bare)}`;
  const host = !bare.includes('*') && URL.canParse(url) ? new URL(url).hostname.replace(/^\[|\]$/g, '') : bare;
  return ['127.0.0.1', '::1', '0.0.0.0', '::', '::ffff:7f00:1'].includes(host) ? 'localhost' : host;
}

export const inBrackets = (host: string): string => (host.includes(':') ? `[${host}]` : host);

/** People also paste a URL, or write the pattern as `WebFetch` takes it. */
function placeOf({ pattern = '*' }: Rule): { host: string; port?: number } {
  const address = pattern.replace(/^["'\s]+|["'\s]+$/g, '').replace(/^(?:domain|host):\s*(?!\d+$)|^[\w+]+:\/\//i, '');
  const [, host = address, port] = /^(\[.*\]|[^:/]*)(?::(\d+|\*))?(?:\/.*)?$/.exec(address) ?? [];
  return { host: canonicalHost(host.replace(/^\./, '*.')), port: Number(port) || undefined };
}

/** A rule for all of `web_fetch` is about that tool alone. */
const isAboutHosts = ({ tool, pattern }: Rule): boolean => tool === 'network' || (tool === 'web_fetch' && !!pattern);

export interface Ruling {
  restricted?: Rule;
  allowed?: Rule;
  /** An allow rule that spells the host out, which a private address needs. */
  named?: Rule;
}

export function rulingOn({ host, port, sends }: Connection, rules: Rule[]): Ruling {
  const atPort = rules.filter((rule) => isAboutHosts(rule) && (placeOf(rule).port ?? port) === port);
  const covers = (rule: Rule): boolean => matchesWildcard(placeOf(rule).host, host);
  const enough = atPort.filter(({ tool }) => tool === 'network' || !sends);
  return {
    restricted: strictest(atPort, (rule) => covers(rule) || host.endsWith(`.${placeOf(rule).host}`)),
    allowed: allowing(enough, covers),
    named: allowing(enough, (rule) => placeOf(rule).host === host),
  };
}

/** The port of each `Network` rule that allows this host, and `undefined` for one that allows all. */
export const portsAllowedAt = (host: string, rules: Rule[]): (number | undefined)[] =>
  rules
    .filter(({ tool, effect }) => tool === 'network' && effect === 'allow')
    .map(placeOf)
    .filter((place) => matchesWildcard(place.host, host))
    .map(({ port }) => port);

/** The narrowest rule that allows it. */
export function ruleFor({ host, port, sends }: Connection): string {
  const isUsual = host !== 'localhost' && (port === 80 || port === 443);
  if (!sends && host !== 'localhost') return `WebFetch(domain:${host})`;
  return `Network(${inBrackets(host)}${isUsual ? '' : `:${port}`})`;
}
