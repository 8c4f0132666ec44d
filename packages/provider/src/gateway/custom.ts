import { once } from 'node:events';
import type { Message, ModelRequest, Provider } from '@tongs/foundation';
import type { ReplyDraft } from '../adapters/draft.ts';
import { repairHistory } from '../history/repair.ts';

/** Asks a provider that a plugin or the SDK added. It gets the same repaired history as the built-in ones. */
export async function streamCustom(
  provider: Provider,
  request: ModelRequest,
  draft: ReplyDraft,
  signal: AbortSignal,
): Promise<void> {
  const turns = repairHistory(request.messages, request.model);
  const messages = turns.flatMap((turn): Message[] => (turn.role === 'results' ? turn.results : [turn]));
  signal.throwIfAborted();
  const replying = provider.complete(
    { ...request, messages },
    {
      signal,
      onEvent(event) {
        if (signal.aborted) return;
        draft.pulse.alive();
        if (event.type === 'tool_call') draft.call({ ...event.call, args: event.call.input });
        else draft.write(event.type, event.text);
      },
    },
  );
  // A provider that ignores the signal must not keep the person waiting.
  const reply = await Promise.race([replying, once(signal, 'abort').then(() => undefined)]);
  if (!reply) return;
  if (!draft.parts.length) for (const part of reply.content) if (part.type === 'text') draft.write('text', part.text);
  Object.assign(draft, {
    parts: reply.content,
    usage: { ...draft.usage, ...reply.usage },
    stopReason: reply.stopReason,
  });
}
