export { SkillCatalog } from './catalog.ts';
export { listForModel, summaryOf } from './listing.ts';
export type { Skill } from './skill.ts';
