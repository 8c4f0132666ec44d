import type { AgentHook, RenderText } from '@tongs/foundation';
import { announcer } from '../../loop/announcer.ts';

const STATE = 'announcedMode';

/** Tells the model of a change of mode. */
export function modeReminder(text: RenderText): AgentHook {
  return announcer('mode reminder', STATE, (scope) => {
    const { mode, conversation } = scope;
    const told = conversation.state<string | null>(STATE);
    if (told === mode) return;
    // At the start, only `plan` changes how the model should work.
    if (mode === 'plan') scope.note(text('reminders/plan-mode', { presents: scope.attended && !scope.parent }));
    else if (told) scope.note(text('reminders/mode', { mode, afterPlan: told === 'plan' }));
    conversation.setState(STATE, mode);
  });
}
