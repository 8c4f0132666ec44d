import type { AgentEvent, Secrets } from '@tongs/foundation';
import type { EventBus } from '@tongs/foundation/events';

export function logEvents(events: EventBus, secrets: Secrets, log: (entry: string) => void): void {
  events.subscribe((event) => {
    const facts = factsOf(event);
    if (!facts) return;
    // Each value is masked on its own, since JSON's escapes would hide a secret from the masker.
    const masked = (_: string, value: unknown): unknown => (typeof value === 'string' ? secrets.mask(value) : value);
    log(JSON.stringify({ type: event.type, agent: event.agent, ...facts }, masked));
  });
}

/** What the debug log says of an event. Prompts, replies, files and output stay out of it. */
function factsOf(event: AgentEvent): object | undefined {
  switch (event.type) {
    case 'conversation':
    case 'usage':
    case 'retry':
    case 'notice':
    case 'fault':
    case 'reply_restart':
      return event;
    case 'status': {
      const { model, mode, mcpServers } = event.status;
      return model || mode || mcpServers ? { model, mode, mcpServers } : undefined;
    }
    case 'run_start':
      return {};
    case 'reply':
      return { stopReason: event.message.stopReason, parts: event.message.content.map((part) => part.type) };
    case 'question':
      return { kind: event.question.kind };
    case 'tool_start':
      return { id: event.call.id, tool: event.call.name };
    case 'tool_denied':
      return { id: event.call.id, unanswered: event.unanswered };
    case 'tool_end':
      return { id: event.message.callId, isError: event.message.isError };
    case 'run_end': {
      const { outcome, turns, text } = event.result;
      return { outcome, turns, cause: outcome === 'done' ? undefined : text };
    }
    default:
      return undefined;
  }
}
