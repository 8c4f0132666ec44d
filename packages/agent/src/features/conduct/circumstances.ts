import type { AgentHook, Prefix, RenderText } from '@tongs/foundation';
import { today } from '@tongs/foundation/usage';
import { announcer } from '../../loop/announcer.ts';

const STATE = 'circumstances';

const isNamedIn = (prefix: Prefix | undefined, folder: string): boolean =>
  !prefix || prefix.system.some((block) => block.includes(`${folder} `));

/** Tells the model the date, whether anyone is there to answer, and that it was resumed in another folder. */
export function circumstances(text: RenderText): AgentHook {
  return announcer('circumstances', STATE, (scope) => {
    const told = scope.conversation.state<{ date: string; attended: boolean; cwd?: string } | null>(STATE);
    const now = { date: today(), attended: scope.attended && !scope.parent, cwd: scope.cwd };
    if (told?.date !== now.date) scope.note(text('reminders/date', now));
    if ((told?.attended ?? true) !== now.attended)
      scope.note(text(`reminders/${now.attended ? 'attended' : 'unattended'}`));
    // The system prompt names the folder in which it was written.
    const named = told?.cwd ? told.cwd === now.cwd : isNamedIn(scope.conversation.prefix, now.cwd);
    if (!named) scope.note(text('reminders/folder', now));
    scope.conversation.setState(STATE, now);
  });
}
