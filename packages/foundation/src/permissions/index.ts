export { Policy } from './policy.ts';
export { exactRule } from './rule.ts';
export { Rulebook } from './rulebook.ts';
