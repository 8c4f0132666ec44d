export { Policy } from './policy.ts';
export { parseRestriction } from './restriction.ts';
export { exactRule, matchesWildcard } from './rule.ts';
export { Rulebook } from './rulebook.ts';
