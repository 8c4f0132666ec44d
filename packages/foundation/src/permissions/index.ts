export { Policy } from './policy.ts';
export type { Rule } from './rule.ts';
export { Rulebook } from './rulebook.ts';
