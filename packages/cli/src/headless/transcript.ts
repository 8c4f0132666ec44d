// Claude Code's `json` and `stream-json` shapes.
import {
  type AgentEvent,
  type AssistantMessage,
  claudeToolName,
  MAIN_AGENT,
  type Outcome,
  type ReplyPart,
  type RunResult,
  type Status,
  type StopReason,
  textOf,
  type Usage,
} from '@tongs/foundation';
import { randomUuid } from '@tongs/foundation/random';

const SUBTYPES: Record<Outcome, string> = {
  done: 'success',
  max_turns: 'error_max_turns',
  max_budget: 'error_max_budget_usd',
  failed: 'error_during_execution',
  paused: 'error_during_execution',
  stopped: 'error_during_execution',
};

const STOP_REASONS: Record<StopReason, string | null> = {
  end: 'end_turn',
  tool_calls: 'tool_use',
  length: 'max_tokens',
  refusal: 'refusal',
  pause: 'pause_turn',
  aborted: null,
};

const NO_USAGE: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, costUsd: 0 };

function add(a: Usage, b: Usage): Usage {
  return {
    input: a.input + b.input,
    output: a.output + b.output,
    cacheRead: a.cacheRead + b.cacheRead,
    cacheWrite: a.cacheWrite + b.cacheWrite,
    costUsd: a.costUsd === undefined || b.costUsd === undefined ? undefined : a.costUsd + b.costUsd,
  };
}

const usageFields = (usage: Usage): object => ({
  input_tokens: usage.input,
  output_tokens: usage.output,
  cache_read_input_tokens: usage.cacheRead,
  cache_creation_input_tokens: usage.cacheWrite,
});

function blocksOf(part: ReplyPart): object[] {
  switch (part.type) {
    case 'text':
      return [{ type: 'text', text: part.text }];
    case 'reasoning':
      return [{ type: 'thinking', thinking: part.text }];
    case 'tool_call':
      return [{ type: 'tool_use', id: part.id, name: part.name, input: part.input }];
    case 'opaque':
      return [];
  }
}

function assistantFields({ content, model, stopReason, usage }: AssistantMessage): object {
  const blocks = content.flatMap(blocksOf);
  return {
    type: 'message',
    role: 'assistant',
    model,
    content: blocks,
    stop_reason: STOP_REASONS[stopReason],
    usage: usageFields(usage),
  };
}

/** Follows a run's events, and gives its `stream-json` lines and its result. */
export class Transcript {
  readonly #startedAt = performance.now();
  readonly #status: Partial<Status> = {};
  readonly #usageByModel = new Map<string, Usage>();
  readonly #parentCalls = new Map<string, string | undefined>();
  readonly #denials: object[] = [];
  #sessionId = '';
  #apiMs = 0;
  #stopReason: string | null = null;

  /** Returns a function, so that the other formats do not pay for building lines. */
  take(event: AgentEvent): (() => object) | undefined {
    const line = (fields: object): object => ({ ...fields, session_id: this.#sessionId, uuid: randomUuid() });
    const parent = { parent_tool_use_id: this.#parentCalls.get(event.agent) ?? null };
    switch (event.type) {
      case 'conversation': {
        this.#sessionId = event.id;
        const { model, mode, mcpServers = [] } = this.#status;
        const { cwd, tools } = event;
        return () =>
          line({ type: 'system', subtype: 'init', cwd, model, tools, mcp_servers: mcpServers, permissionMode: mode });
      }
      case 'status':
        if (event.agent === MAIN_AGENT) Object.assign(this.#status, event.status);
        return undefined;
      case 'run_start':
        this.#parentCalls.set(event.agent, event.parentCallId);
        return undefined;
      case 'usage':
        this.#usageByModel.set(event.model, add(this.#usageByModel.get(event.model) ?? NO_USAGE, event.usage));
        this.#apiMs += event.durationMs;
        return undefined;
      case 'tool_denied':
        this.#denials.push({
          tool_name: claudeToolName(event.call.name),
          tool_use_id: event.call.id,
          tool_input: event.call.input,
        });
        return undefined;
      case 'plan_step': {
        const { planId, stepId, title, status, detail } = event;
        return () =>
          line({ type: 'system', subtype: 'plan_step', plan_id: planId, step_id: stepId, title, status, detail });
      }
      case 'reply':
        if (event.agent === MAIN_AGENT) this.#stopReason = STOP_REASONS[event.message.stopReason];
        return () => line({ type: 'assistant', message: assistantFields(event.message), ...parent });
      case 'tool_end': {
        const { message } = event;
        const result = { type: 'tool_result', tool_use_id: message.callId, is_error: message.isError };
        return () =>
          line({
            type: 'user',
            message: { role: 'user', content: [{ ...result, content: textOf(message) }] },
            ...parent,
          });
      }
      default:
        return undefined;
    }
  }

  result({ outcome, text, turns }: RunResult): object {
    const total = [...this.#usageByModel.values()].reduce(add, NO_USAGE);
    const modelUsage = [...this.#usageByModel].map(([model, usage]) => [
      model,
      {
        inputTokens: usage.input,
        outputTokens: usage.output,
        cacheReadInputTokens: usage.cacheRead,
        cacheCreationInputTokens: usage.cacheWrite,
        costUSD: usage.costUsd ?? null,
      },
    ]);
    return {
      type: 'result',
      subtype: SUBTYPES[outcome],
      is_error: outcome !== 'done',
      ...(outcome === 'done' ? { result: text } : { errors: [text] }),
      session_id: this.#sessionId,
      uuid: randomUuid(),
      num_turns: turns,
      duration_ms: Math.round(performance.now() - this.#startedAt),
      duration_api_ms: Math.round(this.#apiMs),
      stop_reason: this.#stopReason,
      total_cost_usd: total.costUsd ?? null,
      usage: usageFields(total),
      modelUsage: Object.fromEntries(modelUsage),
      permission_denials: this.#denials,
    };
  }
}
