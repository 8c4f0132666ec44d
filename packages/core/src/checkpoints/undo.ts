export { ChangeHistory } from './history.ts';
export { describeDiff, describeNoDiff, describeReport, hasFailed, reportRows } from './report.ts';
export { sessionChanges } from './session-changes.ts';
export { UndoCommands } from './slash.ts';
