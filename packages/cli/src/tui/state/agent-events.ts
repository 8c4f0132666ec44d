import { type AgentEvent, looksLikeCommand, MAIN_AGENT, type RunResult, textOf } from '@tongs/foundation';
import { bindKeys } from '../bindings.ts';
import { EMPTY_DRAFT, expand, rewrite } from '../editor/draft.ts';
import { blocksOf, notice, type ToolBlock, toolBlock, unanswered } from '../transcript/block.ts';
import { isSudden, newDialog } from './dialog.ts';
import { AFTER_PLAN, afterCall, onChanges } from './review.ts';
import { type Effect, isSecret, print, type RunningTool, type State, type Step, type SubAgent, send } from './state.ts';

const RESUMED_MESSAGES = 500;
const LIVE_OUTPUT_CHARACTERS = 200_000;
const CUT_OFF = 'The last request was cut off during a call. /diff shows what it changed, and /undo takes that back.';

/** What any agent may report. The rest counts only from the main one. */
export function onEvent(state: State, event: AgentEvent, now: number): Step {
  const label =
    event.agent === MAIN_AGENT
      ? undefined
      : (state.subAgents.find(({ id }) => id === event.agent)?.label ?? event.agent);
  switch (event.type) {
    case 'tool_start': {
      const { call, title, agent } = event;
      const tools = [...state.tools, { callId: call.id, agent, name: call.name, title, startedAt: now, output: '' }];
      return [{ ...withSubAgent(state, agent, (sub) => ({ ...sub, calls: sub.calls + 1, doing: title })), tools }];
    }
    case 'tool_output': {
      const grown = (tool: RunningTool): RunningTool => ({
        ...tool,
        output: (tool.output + event.text).slice(-LIVE_OUTPUT_CHARACTERS),
      });
      return [
        {
          ...state,
          tools: state.tools.map((tool) =>
            tool.callId === event.callId && tool.agent === event.agent ? grown(tool) : tool,
          ),
        },
      ];
    }
    case 'tool_end': {
      const running = state.tools.find((tool) => tool.callId === event.message.callId && tool.agent === event.agent);
      const block = toolBlock(event.message, event.display);
      const byUser = state.run?.asked === false && !label;
      return [
        {
          ...state,
          tools: state.tools.filter((tool) => tool !== running),
          ...(isSecret(state) && { draft: EMPTY_DRAFT }),
        },
        print({ ...block, output: running ? outputOf(block, running, state) : block.output, label, byUser }),
        ...afterCall(state, block),
      ];
    }
    case 'question': {
      const dialog = newDialog(event.id, event.question, isSudden(state, event.question, now), label);
      return [{ ...state, dialogs: [...state.dialogs, dialog] }];
    }
    case 'question_closed':
      return [{ ...state, now, dialogs: state.dialogs.filter(({ id }) => id !== event.id) }];
    case 'notice': {
      const block = notice(event.level, label ? `${label}: ${event.text}` : event.text);
      return state.afterRecap ? [{ ...state, afterRecap: [...state.afterRecap, block] }] : [state, print(block)];
    }
    case 'progress': {
      const { [event.id]: _replaced, ...others } = state.progress;
      return [{ ...state, progress: event.text ? { ...state.progress, [event.id]: event.text } : others }];
    }
    default:
      return label === undefined ? onMainEvent(state, event, now) : [onSubAgentEvent(state, event)];
  }
}

/** A result is cut and annotated for the model. A person wants what the command printed. */
function outputOf({ details, output }: ToolBlock, { output: printed }: RunningTool, { run }: State): string {
  if (details?.kind === 'command') return printed || details.taskId ? printed : output;
  return (run?.phase === 'Stopping' && printed) || output;
}

function withSubAgent(state: State, id: string, change: (subAgent: SubAgent) => SubAgent): State {
  return { ...state, subAgents: state.subAgents.map((subAgent) => (subAgent.id === id ? change(subAgent) : subAgent)) };
}

function onSubAgentEvent(state: State, event: AgentEvent): State {
  const { agent: id } = event;
  if (event.type === 'retry') return withSubAgent(state, id, (sub) => ({ ...sub, doing: `Retrying: ${event.cause}` }));
  if (event.type !== 'run_start' && event.type !== 'run_end') return state;
  const subAgents = state.subAgents.filter((subAgent) => subAgent.id !== id);
  if (event.type === 'run_end') return { ...state, subAgents, tools: state.tools.filter(({ agent }) => agent !== id) };
  return {
    ...state,
    subAgents: [...subAgents, { id, label: event.label ?? id, parentCallId: event.parentCallId, calls: 0 }],
  };
}

function inPhase(state: State, phase: NonNullable<State['run']>['phase']): State {
  const { run, retry } = state;
  if (!run || run.phase === 'Stopping' || (run.phase === phase && run.asked && !retry)) return state;
  return { ...state, run: { ...run, phase, asked: true }, retry: undefined };
}

function onMainEvent(state: State, event: AgentEvent, now: number): Step {
  switch (event.type) {
    case 'conversation': {
      const next = { ...state, conversation: { id: event.id, cwd: event.cwd, used: event.resumed }, lastReply: '' };
      const opening = state.conversation
        ? []
        : [print({ kind: 'opening', text: event.cwd, model: state.status.model })];
      if (event.resumed)
        return [
          { ...next, afterRecap: state.afterRecap ?? [] },
          ...opening,
          send({ type: 'get_history', last: RESUMED_MESSAGES }),
        ];
      return state.conversation ? [next, print(notice('info', 'This is a new conversation.'))] : [next, ...opening];
    }
    case 'history': {
      const blocks = event.messages.flatMap(blocksOf);
      const reply = blocks.findLast((block) => block.kind === 'markdown');
      return [
        { ...state, lastReply: reply?.kind === 'markdown' ? reply.text : '', afterRecap: undefined },
        { type: 'recap', blocks },
        ...(unanswered(event.messages) > 0 && !state.status.busy ? [print(notice('warning', CUT_OFF))] : []),
        ...(state.afterRecap ?? []).map(print),
      ];
    }
    case 'plan_step':
      return [event.status === 'done' ? { ...state, invitation: AFTER_PLAN } : state];
    case 'changes':
      return onChanges(state, event);
    case 'status':
      if (event.status.keys) bindKeys(event.status.keys);
      return [{ ...state, status: { ...state.status, ...event.status } }];
    case 'run_start':
      return [{ ...state, now, invitation: undefined, run: { startedAt: now, phase: 'Working', asked: false } }];
    case 'run_end':
      return endRun(state, event.result);
    case 'user_message': {
      const conversation = state.conversation && { ...state.conversation, used: true };
      const next = { ...state, conversation, sent: undefined, run: state.run && { ...state.run, asked: true } };
      return state.sent?.shown && state.sent.text === event.text
        ? [next]
        : [next, print({ kind: 'user', text: event.text })];
    }
    case 'delta':
      return event.channel === 'text'
        ? [inPhase(state, 'Writing'), { type: 'stream', kind: 'markdown', text: event.text }]
        : [inPhase(state, 'Thinking'), { type: 'stream', kind: 'reasoning', text: event.text }];
    case 'reply_restart':
      return [inPhase(state, 'Working'), print(notice('warning', 'The reply broke off and starts again.'))];
    case 'reply':
      return [
        { ...inPhase(state, 'Working'), lastReply: textOf(event.message) || state.lastReply },
        { type: 'end_stream' },
      ];
    case 'retry':
      return [{ ...state, now, retry: { attempt: event.attempt, at: now + event.delayMs, cause: event.cause } }];
    case 'output':
      return [state, print({ kind: 'markdown', text: event.text })];
    case 'draft': {
      // Joined with other text, a command would take that for its arguments.
      if (state.draft.text && (looksLikeCommand(event.text) || looksLikeCommand(state.draft.text))) {
        const [kept, other] = looksLikeCommand(event.text)
          ? [state.draft, event.text]
          : [rewrite(state.draft, event.text), state.draft.text];
        return [{ ...state, draft: kept }, print(notice('info', `Not run: ${other}`))];
      }
      const text = [event.text, expand(state.draft).text].filter(Boolean).join('\n');
      return [{ ...state, draft: rewrite(state.draft, text), menu: { index: 0, closed: true } }];
    }
    case 'masked':
      return [state, { type: 'remember', text: event.text }];
    case 'slash_commands':
      return [{ ...state, commands: event.commands }];
    case 'completions':
      return [{ ...state, completions: { query: event.query, choices: event.choices } }];
    default:
      return [state];
  }
}

function endRun(state: State, { outcome, text, turns, unmet }: RunResult): Step {
  const effects: Effect[] = [{ type: 'settle' }];
  if (outcome !== 'done') {
    if (state.sent && !state.sent.shown) effects.push(print({ kind: 'user', text: state.sent.text }));
    effects.push(print(notice(outcome === 'failed' ? 'error' : outcome === 'stopped' ? 'info' : 'warning', text)));
  }
  if (unmet) effects.push(print(notice('warning', unmet)));
  const due = outcome === 'done' ? turns > 0 : outcome !== 'stopped';
  if (due && !state.status.queued.length)
    effects.push({ type: 'notify', text: outcome === 'done' ? 'The answer is ready' : 'The work has stopped' });
  const tools = state.tools.filter(({ agent }) => agent !== MAIN_AGENT);
  return [{ ...state, run: undefined, retry: undefined, sent: undefined, tools }, ...effects];
}
