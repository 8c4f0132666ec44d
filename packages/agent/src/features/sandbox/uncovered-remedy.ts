import type { ProjectCheckpoints } from '@tongs/core/checkpoints';
import type { CommandSpec, RenderText, Uncovered } from '@tongs/foundation';
import { codeSpan } from '@tongs/foundation/markdown';
import { shownPath } from '@tongs/foundation/paths';

/** Words why a path that undo cannot cover was read-only, and asks the person once a request whether it may be changed. */
export function uncoveredRemedy(checkpoints: ProjectCheckpoints, text: RenderText) {
  const raised = new Set<string>();
  return async ({ path, why }: Uncovered, { scope, cwd }: CommandSpec, signal: AbortSignal): Promise<string> => {
    const shown = shownPath(cwd, path) || '.';
    const key = `${scope?.requestId} ${path}`;
    const isNew = !raised.has(key) && !!raised.add(key);
    const reason = `Undo could not bring ${shown} back: ${why}.`;
    if (isNew && !scope?.attended) {
      const advice = `${reason} So the sandbox keeps it read-only. To let commands change it, add it to sandbox.writable.`;
      scope?.emit({ type: 'notice', level: 'warning', text: advice });
    }
    const choices = [
      { value: 'keep', label: 'No, keep it read-only' },
      { value: 'once', label: 'Yes, for this request, without undo' },
      { value: 'rebuildable', label: 'Yes, always: it can be rebuilt' },
    ];
    const body = `A command tried to change ${codeSpan(shown)}. Undo could not bring it back: ${why}.`;
    const question = { kind: 'choice', title: `Let commands change ${shown}?`, body, choices } as const;
    const answer = isNew && scope?.attended ? await scope.ask(question, signal) : undefined;
    const allowed = answer === 'once' || answer === 'rebuildable';
    if (allowed) checkpoints.lookout?.giveUp(path, answer === 'rebuildable');
    return text('reminders/sandbox-uncovered', { path: shown, why, allowed, refused: scope?.attended }).trim();
  };
}
