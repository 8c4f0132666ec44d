import {
  type AgentHook,
  type AgentScope,
  type Message,
  type RenderText,
  type ToolCall,
  toolCallsOf,
} from '@tongs/foundation';

const WARN_AT = 3;
const LOOK_BACK = 60;

/** The same failing call three times gets a warning, and a fourth time a pause. */
export function loopDetection(text: RenderText): AgentHook {
  /** After a call that may have changed things, the same call may well end differently. */
  const lastChange = new WeakMap<AgentScope, string>();
  return {
    name: 'loop detection',
    afterTool({ call, result, access }, { scope }) {
      if (!result.isError && access.some(({ kind }) => kind === 'write' || kind === 'command'))
        lastChange.set(scope, call.id);
      return undefined;
    },
    beforeTurn(_, { scope }) {
      const { messages } = scope.conversation;
      const repeated =
        messages.at(-1)?.role === 'tool'
          ? mostRepeatedFailure(messages.slice(-LOOK_BACK), lastChange.get(scope))
          : undefined;
      if (!repeated || repeated.count < WARN_AT) return undefined;
      const { count, call } = repeated;
      if (count > WARN_AT) {
        return {
          action: 'stop',
          reason: `Paused: the same ${call.name} call failed ${count} times. Say how to go on.`,
        };
      }
      scope.note(text('reminders/repeated-failure', { tool: call.name }));
      return undefined;
    },
  };
}

/** Of the last reply's failed calls, the one that failed in most replies since anything changed or the user spoke. */
function mostRepeatedFailure(messages: Message[], lastChange?: string): { call: ToolCall; count: number } | undefined {
  const failedIds = new Set<string>();
  let latest: Map<string, { call: ToolCall; count: number }> | undefined;
  for (const message of messages.toReversed()) {
    if (message.role === 'user' && message.typed !== undefined) break;
    if (message.role === 'tool' && !message.isError && message.callId === lastChange) break;
    if (message.role === 'tool' && message.isError) failedIds.add(message.callId);
    if (message.role !== 'assistant') continue;

    const failed = toolCallsOf(message).filter((call) => failedIds.has(call.id));
    const byContent = new Map(failed.map((call) => [JSON.stringify([call.name, call.input]), { call, count: 0 }]));
    latest ??= byContent;
    if (!latest.size) break;
    for (const [key, failure] of latest) if (byContent.has(key)) failure.count += 1;
  }
  return [...(latest?.values() ?? [])].sort((a, b) => b.count - a.count)[0];
}
