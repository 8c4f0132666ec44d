import type { AgentHook, HookContext, RenderText } from '@tongs/foundation';
import { today } from '@tongs/foundation/usage';

const STATE = 'circumstances';

/** What can change during a conversation reaches the model as a message, which keeps the prefix stable. */
export function circumstances(text: RenderText): AgentHook {
  const announce = (_: unknown, { scope }: HookContext): undefined => {
    const told = scope.conversation.state<{ date: string; attended: boolean }>(STATE);
    const now = { date: today(), attended: scope.attended && !scope.parent };
    if (told?.date !== now.date) scope.note(text('reminders/date', now));
    if ((told?.attended ?? true) !== now.attended)
      scope.note(text(`reminders/${now.attended ? 'attended' : 'unattended'}`));
    scope.conversation.setState(STATE, now);
  };
  return {
    name: 'circumstances',
    beforeAgent: announce,
    beforeTurn: announce,
    afterCompact(summary, context) {
      context.scope.conversation.setState(STATE, undefined);
      return announce(summary, context);
    },
  };
}
