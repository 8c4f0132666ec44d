import { type AgentHook, ModelError } from '@tongs/foundation';
import { mendHistory } from '@tongs/provider/history';

/** Tries again without the part of the history that a provider refused. */
export const historyRepair: AgentHook = {
  name: 'history repair',
  onError({ error }, { scope }) {
    const messages = error instanceof ModelError && mendHistory(scope.conversation.messages, error.kind);
    if (!messages) return undefined;
    scope.conversation.append({ kind: 'repair', messages });
    scope.emit({ type: 'notice', level: 'warning', text: `${error.message} Going on without what it refused.` });
    return { action: 'modify', value: { error, retry: true } };
  },
};
