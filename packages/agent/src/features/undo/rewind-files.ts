import { loadUndo, type Recorder } from '@tongs/core/checkpoints';
import { type AgentCommand, type HookContext, UserError } from '@tongs/foundation';

/** `/rewind N code` for a front end that knows the message by its own id. */
export async function rewindFiles(
  { messageId, dryRun }: Extract<AgentCommand, { type: 'rewind_files' }>,
  recorder: Recorder,
  { scope, signal }: HookContext,
): Promise<void> {
  const request = [...scope.conversation.history('newest')].find(
    ({ message }) => message.role === 'user' && message.id === messageId,
  );
  if (!request) throw new UserError(`This conversation has no message ${messageId}.`);
  const history = new (await loadUndo()).ChangeHistory(recorder, scope.sessionId, signal);
  const { changes, conflicts, impossible } = await history.rewind(request.id, { dryRun });
  const problems = [...conflicts, ...impossible].map(({ path, why }) => `${path}: ${why}`);
  if (problems.length) throw new UserError(`Not all files can be put back. ${problems.join('; ')}.`);
  const diffs = await history.diffsOf(changes);
  const sum = (count: 'added' | 'removed'): number => diffs.reduce((total, diff) => total + diff[count], 0);
  scope.emit({
    type: 'files_rewound',
    files: changes.map(({ path }) => path).sort(),
    added: sum('added'),
    removed: sum('removed'),
  });
}
