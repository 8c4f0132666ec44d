import type { AgentHook, AgentScope, ExternalSession } from '@tongs/foundation';

const STATE = 'external session';

interface Remembered {
  agent: string;
  session: ExternalSession;
  /** The last entry of the log that the session holds. */
  seen?: number;
}

export function rememberedSession({ conversation, definition }: AgentScope): Remembered | undefined {
  const remembered = conversation.state<Remembered | null>(STATE);
  return remembered?.agent === definition.id ? remembered : undefined;
}

export function rememberSession(
  { conversation, definition }: AgentScope,
  session: ExternalSession | undefined,
  seen = conversation.head,
): void {
  conversation.setState(STATE, session ? { agent: definition.id, session, seen } : null);
}

/** An external agent's session can neither go back nor branch, so a new one is started from the log. */
export const leaveSession: AgentHook = {
  name: 'external session',
  onOpen({ source }, { scope }) {
    if ((source === 'rewind' || source === 'fork') && scope.conversation.state(STATE))
      rememberSession(scope, undefined);
    return undefined;
  },
};
