export { planData, showPlan } from './describe.ts';
export { PlanStore } from './store.ts';
export { loadTaxonomy } from './taxonomy.ts';
