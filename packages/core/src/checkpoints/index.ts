import type { Recorder as RecorderClass, RecorderSetting } from './recorder.ts';

// Only the ledger is needed at start, and only the recorder by a call.
export { Ledger, type RequestKey } from './ledger.ts';
export type { SessionChanges } from './session-changes.ts';
export { SharedCheckpoints } from './shared.ts';
export type { Worktree } from './worktree.ts';
export type Recorder = RecorderClass;

export const openRecorder = async (setting: RecorderSetting): Promise<Recorder> =>
  new (await import('./recorder.ts')).Recorder(setting);

export const loadUndo = (): Promise<typeof import('./undo.ts')> => import('./undo.ts');
