import type { AgentEvent, Secrets } from '@tongs/foundation';

type Delta = Omit<Extract<AgentEvent, { type: 'delta' }>, 'agent'>;

/** Shows a reply as it arrives. `flush` releases all, also what was held back as the possible start of a secret. */
export function maskedDeltas(secrets: Secrets, show: (delta: Delta) => void) {
  const stream = secrets.stream('known');
  let channel: Delta['channel'] = 'text';
  let gathered = '';
  let due: NodeJS.Immediate | undefined;

  const release = (all: boolean, last = false): void => {
    clearImmediate(due);
    due = undefined;
    const text = (gathered && stream.push(gathered)) + (all ? stream.flush() : '');
    gathered = '';
    if (text) show({ type: 'delta', channel, text, ...(last && { last }) });
  };
  return {
    push(next: Delta['channel'], text: string): void {
      if (next !== channel) release(true);
      channel = next;
      gathered += text;
      // Pieces that arrive together are masked and shown together.
      due ??= setImmediate(release, false);
    },
    flush: (last?: boolean): void => release(true, last),
  };
}
