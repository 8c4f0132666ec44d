export { planData, showPlan } from './describe.ts';
export { PlanStore } from './store.ts';
