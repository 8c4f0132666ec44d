export { EDIT_TOOLS, Policy } from './policy.ts';
export { exactRule, type Rule } from './rule.ts';
export { Rulebook } from './rulebook.ts';
