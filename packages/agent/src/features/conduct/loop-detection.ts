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

interface Repeat {
  call: ToolCall;
  count: number;
}

const contentOf = ({ name, input }: ToolCall): string => JSON.stringify([name, input]);

/** The same failing call, or the same write, three times gets a warning, and a fourth time a pause. */
export function loopDetection(text: RenderText): AgentHook {
  /** After a call that may have changed things, the same call may well end differently. */
  const lastChange = new WeakMap<AgentScope, string>();
  /** The last change if it was a write, and in how many replies it was made with no other change between. */
  const lastWrite = new WeakMap<AgentScope, Repeat & { isFresh: boolean }>();
  return {
    name: 'loop detection',
    afterTool({ call, result, access }, { scope }) {
      if (result.isError || !access.some(({ kind }) => kind === 'write' || kind === 'command')) return undefined;
      lastChange.set(scope, call.id);
      const last = lastWrite.get(scope);
      const count = last && contentOf(last.call) === contentOf(call) ? last.count + Number(!last.isFresh) : 1;
      // A command may be waiting for something outside.
      if (access.some(({ kind }) => kind === 'command')) lastWrite.delete(scope);
      else lastWrite.set(scope, { call, count, isFresh: true });
      return undefined;
    },
    beforeTurn(_, { scope }) {
      const { messages } = scope.conversation;
      if (messages.at(-1)?.role !== 'tool') return void lastWrite.delete(scope);
      const write = lastWrite.get(scope);
      const rewrites = write?.isFresh && write.count >= WARN_AT ? write : undefined;
      if (write) write.isFresh = false;
      const repeated = rewrites ?? mostRepeatedFailure(messages.slice(-LOOK_BACK), lastChange.get(scope));
      if (!repeated || repeated.count < WARN_AT) return undefined;
      const { count, call } = repeated;
      if (count > WARN_AT) {
        return {
          action: 'stop',
          reason: `Paused: the same ${call.name} call ${rewrites ? 'was made' : 'failed'} ${count} times. Say how to go on.`,
        };
      }
      scope.note(text(rewrites ? 'reminders/repeated-write' : 'reminders/repeated-failure', { tool: call.name }));
      return undefined;
    },
  };
}

/** Of the last reply's failed calls, the one that failed in most replies since anything changed or the user spoke. */
function mostRepeatedFailure(messages: Message[], lastChange?: string): Repeat | undefined {
  const failedIds = new Set<string>();
  let latest: Map<string, Repeat> | undefined;
  for (const message of messages.toReversed()) {
    if (message.role === 'user' && message.typed !== undefined) break;
    if (message.role === 'tool' && !message.isError && message.callId === lastChange) break;
    if (message.role === 'tool' && message.isError) failedIds.add(message.callId);
    if (message.role !== 'assistant') continue;

    const failed = toolCallsOf(message).filter((call) => failedIds.has(call.id));
    const byContent = new Map(failed.map((call) => [contentOf(call), { call, count: 0 }]));
    latest ??= byContent;
    if (!latest.size) break;
    for (const [key, failure] of latest) if (byContent.has(key)) failure.count += 1;
  }
  return [...(latest?.values() ?? [])].sort((a, b) => b.count - a.count)[0];
}
