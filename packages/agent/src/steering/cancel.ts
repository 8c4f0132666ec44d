import type { SlashCommand } from '@tongs/foundation';
import type { RunningCalls } from '../pipeline/controls.ts';

export function cancelCommand(running: RunningCalls): SlashCommand {
  return {
    name: 'cancel',
    description: 'End one running call, and let the task go on',
    immediate: true,
    async run(_, { scope, signal }) {
      const choices = running.list().map(({ callId, title }) => ({ value: callId, label: title }));
      if (!choices.length) return { output: 'No call is running.' };
      const callId =
        choices.length === 1
          ? choices[0]?.value
          : await scope.ask({ kind: 'choice', title: 'Cancel which call?', choices }, signal);
      if (callId) running.cancel(callId);
      return undefined;
    },
  };
}
