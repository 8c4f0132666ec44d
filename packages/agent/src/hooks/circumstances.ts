import type { AgentHook, RenderText } from '@tongs/foundation';
import { today } from '@tongs/foundation/usage';
import { announcer } from './announcer.ts';

const STATE = 'circumstances';

/** Tells the model the date, and whether anyone is there to answer. */
export function circumstances(text: RenderText): AgentHook {
  return announcer('circumstances', STATE, (scope) => {
    const told = scope.conversation.state<{ date: string; attended: boolean } | null>(STATE);
    const now = { date: today(), attended: scope.attended && !scope.parent };
    if (told?.date !== now.date) scope.note(text('reminders/date', now));
    if ((told?.attended ?? true) !== now.attended)
      scope.note(text(`reminders/${now.attended ? 'attended' : 'unattended'}`));
    scope.conversation.setState(STATE, now);
  });
}
