export { agentRestrictions } from './agent-limits.ts';
export { Policy, type PolicyPorts } from './policy.ts';
export { parseRestriction } from './restriction.ts';
export { cite, exactRule, matchesWildcard, type Rule, splitRules } from './rule.ts';
export { Rulebook } from './rulebook.ts';
