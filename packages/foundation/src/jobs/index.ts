export { headOf, recentMessages } from './recent.ts';
export {
  isUnfinished,
  type Job,
  type JobResult,
  type JobState,
  JobStore,
  stateOf,
  statesByConversation,
} from './store.ts';
