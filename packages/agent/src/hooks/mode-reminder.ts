import type { AgentHook, HookContext, RenderText } from '@tongs/foundation';

const STATE = 'announcedMode';

/** The model learns of the mode by a message, so that a change leaves the cached prefix whole. */
export function modeReminder(text: RenderText): AgentHook {
  const announce = (_: unknown, { scope }: HookContext): undefined => {
    const { mode, conversation } = scope;
    const told = conversation.state<string | null>(STATE);
    if (told === mode) return;
    // At the start, only `plan` changes how the model should work.
    if (mode === 'plan') scope.note(text('reminders/plan-mode', { presents: scope.attended && !scope.parent }));
    else if (told) scope.note(text('reminders/mode', { mode, afterPlan: told === 'plan' }));
    conversation.setState(STATE, mode);
  };
  return {
    name: 'mode reminder',
    beforeAgent: announce,
    beforeTurn: announce,
    afterCompact(summary, context) {
      context.scope.conversation.setState(STATE, null);
      return announce(summary, context);
    },
  };
}
