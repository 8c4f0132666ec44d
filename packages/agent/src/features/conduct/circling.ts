import { type AgentHook, type AgentScope, type Message, type RenderText, textOf, toolCallsOf } from '@tongs/foundation';
import { withoutTimes } from '@tongs/foundation/text';

const WARN_AT = 4;
const WARN_EVERY = 50;
/** The longest round that is noticed, in replies. */
const REMEMBERED = 4;
const WAITS = /(?<![a-z])(sleep|wait|watch)(?![a-z])|task_output.*"(pattern|timeout|block)"/i;

/** A reply's calls, each with its result. */
type Round = Map<string, Message>;

/** Warns of replies that only repeat recent calls and results. It stops none: hunting a flaky test looks the same. */
export function circling(text: RenderText): AgentHook {
  const courses = new WeakMap<AgentScope, { recent: Round[]; stale: number }>();
  return {
    name: 'circling',
    beforeTurn(_, { scope }) {
      const round = lastRound(scope.conversation.messages);
      if (!round.size) return void courses.delete(scope);
      const { recent = [], stale: before = 0 } = courses.get(scope) ?? {};
      const isOld = ([call, result]: [string, Message]): boolean => {
        const earlier = recent.findLast((each) => each.has(call))?.get(call);
        return !!earlier && !WAITS.test(call) && withoutTimes(textOf(earlier)) === withoutTimes(textOf(result));
      };
      const stale = [...round].every(isOld) ? before + 1 : 0;
      courses.set(scope, { recent: [...recent, round].slice(-REMEMBERED), stale });
      if (stale % WARN_EVERY === WARN_AT) scope.note(text('reminders/circling'));
      return undefined;
    },
  };
}

/** Empty if the user has spoken since. */
function lastRound(messages: readonly Message[]): Round {
  const [reply, ...rest] = messages.slice(
    messages.findLastIndex(
      (message) => message.role === 'assistant' || (message.role === 'user' && message.typed !== undefined),
    ),
  );
  const round: Round = new Map();
  for (const { id, name, input } of reply?.role === 'assistant' ? toolCallsOf(reply) : []) {
    const result = rest.find((message) => message.role === 'tool' && message.callId === id);
    if (result) round.set(JSON.stringify([name, input]), result);
  }
  return round;
}
