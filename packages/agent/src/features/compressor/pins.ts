import type { AgentHook, HookContext, RenderText } from '@tongs/foundation';
import { pinsOf } from './state.ts';

const TOLD = 'pins told';

/** Tells the model when the pinned notes have changed, also if that was in an earlier run. */
export function announcePins(text: RenderText): AgentHook {
  const announce = (_: unknown, { scope }: HookContext): undefined => {
    const pins = pinsOf(scope.conversation);
    if (pins.join('\n') === (scope.conversation.state<string[]>(TOLD) ?? []).join('\n')) return;
    scope.note(text('reminders/pins', { pins }));
    scope.conversation.setState(TOLD, pins);
  };
  return { name: 'pins', beforeAgent: announce, beforeTurn: announce };
}
