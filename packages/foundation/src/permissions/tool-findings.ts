import type { PermissionRequest } from '../contracts/guards.ts';
import type { Access } from '../contracts/tool.ts';
import { claudeToolName } from '../contracts/tool-names.ts';
import { allowing, type Finding, strictest } from './finding.ts';
import { matchesWildcard, namesTool, type Rule } from './rule.ts';

/** The argument that a pattern without a parameter's name means, as in `Agent(explore)`. */
const MAIN_ARGUMENTS = ['subagent_type', 'skill', 'name', 'query', 'url'];

function matchesCall(rule: Rule, { tool, input }: PermissionRequest): boolean {
  if (!namesTool(rule, tool)) return false;
  if (rule.pattern === undefined) return true;
  const [, parameter = '', value = ''] = /^(\w+):(.*)$/s.exec(rule.pattern) ?? [];
  if (Object.hasOwn(input, parameter))
    return rule.effect !== 'allow' && matchesWildcard(value.trim(), String(input[parameter]));
  const main = MAIN_ARGUMENTS.map((name) => input[name]).find((argument) => typeof argument === 'string');
  return main !== undefined && matchesWildcard(rule.pattern.toLowerCase().replace(/[ :]\*$/, '*'), main.toLowerCase());
}

/** What the rules say of the tool itself. They alone decide on effects that tongs cannot see into. */
export function toolFinding(request: PermissionRequest, rules: Rule[]): Finding {
  const name = claudeToolName(request.tool);
  const restricted = strictest(rules, (rule) => matchesCall(rule, request));
  if (!request.access.some(({ kind }) => kind === 'external'))
    return { subject: name, kind: 'read', risk: 'safe', readOnly: true, restricted };
  const readOnly = request.tool === 'web_search';
  return {
    subject: name,
    kind: 'remote',
    risk: readOnly ? 'caution' : 'unknown',
    readOnly,
    restricted,
    allowed: allowing(rules, (rule) => matchesCall(rule, request)),
    offer: { rule: name, label: name },
  };
}

const hostOf = (domain: string): string =>
  domain
    .trim()
    .toLowerCase()
    .replace(/^\[|\]$|\.$/g, '');

export function webFinding(
  { domain, privateAddress, ownServer }: Extract<Access, { kind: 'web' }>,
  rules: Rule[],
): Finding {
  const host = hostOf(domain);
  const webRules = rules.filter(({ tool }) => tool === 'web_fetch');
  const patternOf = ({ pattern = '*' }: Rule): string => hostOf(pattern.replace(/^domain:/, ''));
  const matches = (rule: Rule): boolean => matchesWildcard(patternOf(rule), host);
  return {
    subject: `fetching from ${host}`,
    kind: ownServer ? 'read' : 'remote',
    risk: 'caution',
    readOnly: true,
    restricted: strictest(webRules, (rule) => matches(rule) || host.endsWith(`.${patternOf(rule)}`)),
    guard: privateAddress && !ownServer ? `${host} may be on this machine or its private network.` : undefined,
    allowed: allowing(webRules, (rule) => (privateAddress ? patternOf(rule) === host : matches(rule))),
    offer: { rule: `WebFetch(domain:${host})`, label: `fetching from ${host}` },
  };
}
