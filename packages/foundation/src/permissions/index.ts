export { Policy } from './policy.ts';
export { parseRestriction } from './restriction.ts';
export { cite, exactRule, matchesWildcard, type Rule } from './rule.ts';
export { Rulebook } from './rulebook.ts';
