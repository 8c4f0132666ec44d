// Claude Code's `json` and `stream-json` shapes.
import {
  type AgentEvent,
  claudeToolName,
  MAIN_AGENT,
  type Outcome,
  type RunResult,
  type Status,
  type Usage,
} from '@tongs/foundation';
import { randomUuid } from '@tongs/foundation/random';
import { assistantMessage, PartialReply, STOP_REASONS, toolResultMessage, usageFields } from './messages.ts';

const SUBTYPES: Record<Outcome, string> = {
  done: 'success',
  max_turns: 'error_max_turns',
  max_budget: 'error_max_budget_usd',
  failed: 'error_during_execution',
  paused: 'error_during_execution',
  stopped: 'error_during_execution',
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

interface Shape {
  /** Claude Code demands `--verbose` with stream-json, so it marks a script that expects its names for tools. */
  verbose?: boolean;
  includePartialMessages?: boolean;
}

/** Follows an agent's events, and gives its `stream-json` lines and the result of each run. */
export class Transcript {
  readonly status: Partial<Status> = {};
  readonly #shape: Shape;
  readonly #usageByModel = new Map<string, Usage>();
  readonly #parentCalls = new Map<string, string | undefined>();
  readonly #partials = new Map<string, PartialReply>();
  #opened = { id: '', cwd: '', tools: [] as string[] };
  #run = newRun();

  constructor(shape: Shape = {}) {
    this.#shape = shape;
  }

  line(fields: object): object {
    return { session_id: this.#opened.id, uuid: randomUuid(), ...fields };
  }

  init(more?: object): object {
    const { model, mode: permissionMode, mcpServers = [] } = this.status;
    const { cwd, tools } = this.#opened;
    const names = this.#shape.verbose ? tools.map(claudeToolName) : tools;
    return this.line({
      type: 'system',
      subtype: 'init',
      cwd,
      model,
      tools: names,
      mcp_servers: mcpServers,
      permissionMode,
      ...more,
    });
  }

  /** Returns a function, so that the other formats do not pay for building lines. */
  take(event: AgentEvent): (() => object[]) | undefined {
    const own = (fields: object): object =>
      this.line({ ...fields, parent_tool_use_id: this.#parentCalls.get(event.agent) ?? null });
    const streamed = (events: object[]): object[] => events.map((one) => own({ type: 'stream_event', event: one }));
    switch (event.type) {
      case 'conversation':
        this.#opened = event;
        return () => [this.init()];
      case 'status':
        if (event.agent === MAIN_AGENT) Object.assign(this.status, event.status);
        return undefined;
      case 'run_start':
        this.#parentCalls.set(event.agent, event.parentCallId);
        return undefined;
      case 'usage':
        this.#usageByModel.set(event.model, add(this.#usageByModel.get(event.model) ?? NO_USAGE, event.usage));
        this.#run.usage = add(this.#run.usage, event.usage);
        this.#run.apiMs += event.durationMs;
        return undefined;
      case 'tool_denied': {
        const { name, id, input } = event.call;
        this.#run.denials.push({ tool_name: claudeToolName(name), tool_use_id: id, tool_input: input });
        return undefined;
      }
      case 'structured_output':
        this.#run.structured = event;
        return undefined;
      case 'plan_step': {
        const { planId, stepId, title, status, detail } = event;
        return () => [
          this.line({ type: 'system', subtype: 'plan_step', plan_id: planId, step_id: stepId, title, status, detail }),
        ];
      }
      case 'delta':
        return this.#shape.includePartialMessages
          ? () => streamed(this.#partialOf(event.agent).add(event.channel, event.text))
          : undefined;
      case 'reply_restart':
        this.#partials.delete(event.agent);
        return undefined;
      case 'reply':
        if (event.agent === MAIN_AGENT) this.#run.stopReason = STOP_REASONS[event.message.stopReason];
        return () => {
          const partial = this.#partialOf(event.agent);
          this.#partials.delete(event.agent);
          const message = assistantMessage(event.message, partial.id, this.#shape.verbose);
          return [
            ...(this.#shape.includePartialMessages ? streamed(partial.end(message)) : []),
            own({ type: 'assistant', message }),
          ];
        };
      case 'tool_end':
        return () => [own({ type: 'user', message: toolResultMessage(event.message) })];
      default:
        return undefined;
    }
  }

  /** The cost and `modelUsage` are those of all runs so far. */
  result({ outcome, text, turns, unmet }: RunResult): object {
    const { startedAt, apiMs, stopReason, usage, denials, structured } = this.#run;
    this.#run = newRun();
    const modelUsage = [...this.#usageByModel].map(([model, used]) => [
      model,
      {
        inputTokens: used.input,
        outputTokens: used.output,
        cacheReadInputTokens: used.cacheRead,
        cacheCreationInputTokens: used.cacheWrite,
        costUSD: used.costUsd ?? null,
      },
    ]);
    const error = outcome === 'done' ? unmet : text;
    const unfit = structured && structured.value === undefined;
    return this.line({
      type: 'result',
      subtype: unfit ? 'error_max_structured_output_retries' : SUBTYPES[unmet ? 'failed' : outcome],
      is_error: error !== undefined,
      ...(outcome === 'done' && { result: text, structured_output: structured?.value }),
      errors: error === undefined ? undefined : [error],
      num_turns: turns,
      duration_ms: Math.round(performance.now() - startedAt),
      duration_api_ms: Math.round(apiMs),
      stop_reason: stopReason,
      total_cost_usd: [...this.#usageByModel.values()].reduce(add, NO_USAGE).costUsd ?? null,
      usage: usageFields(usage),
      modelUsage: Object.fromEntries(modelUsage),
      permission_denials: denials,
    });
  }

  /** For a front end that waits between runs. */
  restartClock(): void {
    this.#run.startedAt = performance.now();
  }

  #partialOf(agent: string): PartialReply {
    const partial = this.#partials.get(agent) ?? new PartialReply(this.status.model);
    this.#partials.set(agent, partial);
    return partial;
  }
}

const newRun = () => ({
  startedAt: performance.now(),
  apiMs: 0,
  usage: NO_USAGE,
  denials: [] as object[],
  stopReason: null as string | null,
  structured: undefined as { value?: unknown } | undefined,
});
