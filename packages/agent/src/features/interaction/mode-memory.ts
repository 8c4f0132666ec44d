import type { AgentHook, AgentScope, PermissionMode } from '@tongs/foundation';

const MODE_STATE = 'lastMode';

/** A resumed conversation does not get its mode back, since that would grant rights unasked. The person is told. */
export function modeMemory(main: AgentScope): AgentHook {
  const last = (): PermissionMode => main.conversation.state<PermissionMode>(MODE_STATE) ?? 'default';
  return {
    name: 'mode memory',
    beforeTurn: () => void (main.mode !== last() && main.conversation.setStateWithNext(MODE_STATE, main.mode)),
    onOpen({ source }) {
      if (!main.attended || (source !== 'resume' && source !== 'fork') || [main.mode, 'default'].includes(last()))
        return undefined;
      const text = `This conversation was in ${last()} mode, and goes on in ${main.mode}.`;
      main.emit({ type: 'notice', level: 'warning', text });
      return undefined;
    },
  };
}
