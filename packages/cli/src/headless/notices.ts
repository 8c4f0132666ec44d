import type { AgentEvent } from '@tongs/foundation';
import { shellQuote } from '@tongs/foundation/text';

/** The line for stderr, if the event deserves one. */
export function noticeFor(event: AgentEvent): string | undefined {
  switch (event.type) {
    case 'notice':
      return `${event.level === 'info' ? 'notice' : event.level}: ${event.text}`;
    case 'retry':
      return `notice: ${event.cause} Trying again in ${Math.ceil(event.delayMs / 1000)} s (attempt ${event.attempt}).`;
    case 'plan_step':
      return `step ${event.stepId}: ${event.status}`;
    case 'tool_denied': {
      if (!event.unanswered) return `denied: ${event.call.name}: ${event.reason}`;
      const flag = event.rules.length
        ? `--allowedTools ${shellQuote(event.rules.join(','))}`
        : '--permission-mode bypassPermissions';
      const subject = event.call.input.command ?? event.call.input.file_path ?? event.call.input.url;
      const advice = event.insisted ?? `To allow it, pass ${flag}`;
      return `denied: ${[event.call.name, subject].filter(Boolean).join(' ')} needs approval. ${advice}`;
    }
    default:
      return undefined;
  }
}
