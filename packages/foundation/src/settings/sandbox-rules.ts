import type { Settings } from './schema.ts';

/** Claude Code hides these to show the project again. Here they are out of sight anyway. */
const AROUND_PROJECT = /^(?:~|\/*(?:home|Users)?)\/?(?:\*\*)?$/;

/** In these lists, one slash starts an absolute path. */
const pathRules = (tool: string, paths: string[] = []): string[] =>
  paths.filter((path) => !AROUND_PROJECT.test(path)).map((path) => `${tool}(${path.replace(/^\/+/, '//')})`);

const hostRules = (domains: string[] = []): string[] => domains.map((domain) => `Network(${domain})`);

/** As rules, the sandbox's lists of hosts and paths need no trust, listing or management of their own. */
export function withSandboxRules(settings: Settings): Settings {
  const { network, filesystem, ...sandbox } = settings.sandbox ?? {};
  if (!network && !filesystem) return settings;
  const { allowedDomains, deniedDomains, ...switches } = network ?? {};
  const { allow = [], deny = [] } = settings.permissions ?? {};
  const deniedPaths = [...pathRules('Read', filesystem?.denyRead), ...pathRules('Edit', filesystem?.denyWrite)];
  return {
    ...settings,
    sandbox: Object.keys(switches).length ? { ...sandbox, network: switches } : sandbox,
    permissions: {
      ...settings.permissions,
      allow: [...allow, ...hostRules(allowedDomains)],
      deny: [...deny, ...hostRules(deniedDomains), ...deniedPaths],
    },
  };
}
