// Only these are needed at start. The recorder loads with the first call that changes something.
export { Ledger, requestKeyOf } from './ledger.ts';
export { loadUndo, ProjectCheckpoints } from './project.ts';
export type { Recorder } from './recorder.ts';
