import type { SlashCommand } from '@tongs/foundation';
import type { Call } from '../../pipeline/call.ts';

export function cancelCommand(running: ReadonlySet<Call>): SlashCommand {
  return {
    name: 'cancel',
    description: 'End one running call, and let the task go on',
    immediate: true,
    async run(_, { scope, signal }) {
      const choices = Array.from(running, ({ real, title }) => ({ value: real.id, label: title }));
      if (!choices.length) return { output: 'No call is running.' };
      const callId =
        choices.length === 1
          ? choices[0]?.value
          : await scope.ask({ kind: 'choice', title: 'Cancel which call?', choices }, signal);
      for (const call of running) if (call.real.id === callId) call.cancel();
      return undefined;
    },
  };
}
