// Harbor's Agent Trajectory Interchange Format.
import { unwrap } from '@tongs/core/registry';
import {
  type AssistantMessage,
  type Message,
  type Prefix,
  promptTokens,
  textOf,
  toolCallsOf,
  UserError,
} from '@tongs/foundation';
import type { Workspace } from '@tongs/foundation/settings';
import type { ConversationLog, ConversationRow } from '@tongs/foundation/storage';

declare const TONGS_VERSION: string;

interface Step {
  source: 'system' | 'user' | 'agent';
  message: string;
  model_name?: string;
  tool_calls?: { tool_call_id: string }[];
  observation?: { results: object[] };
}

/** Images are only named: the format wants them as files beside it. */
const contentOf = (message: Message): string =>
  [textOf(message), ...message.content.flatMap((part) => (part.type === 'image' ? `[${part.mediaType}]` : []))].join(
    '\n',
  );

function agentStep(message: AssistantMessage) {
  const { content, model, usage } = message;
  const calls = toolCallsOf(message).map(unwrap);
  return {
    source: 'agent' as const,
    model_name: model,
    message: textOf(message),
    reasoning_content: content.flatMap((part) => (part.type === 'reasoning' ? part.text : [])).join('\n') || undefined,
    tool_calls: calls.length
      ? calls.map(({ id, name, input }) => ({ tool_call_id: id, function_name: name, arguments: input }))
      : undefined,
    metrics: {
      prompt_tokens: promptTokens(usage),
      completion_tokens: usage.output,
      cached_tokens: usage.cacheRead,
      cost_usd: usage.costUsd,
    },
  };
}

function trajectoryOf(log: ConversationLog) {
  const steps: Step[] = [];
  let prefix: Prefix | undefined;
  for (const [, entry] of log.entries()) {
    if (entry.kind === 'prefix') {
      const step = { source: 'system' as const, message: entry.prefix.system.join('\n\n') };
      // The first prefix is logged after the message that it comes before.
      if (prefix) steps.push(step);
      else steps.unshift(step);
      prefix = entry.prefix;
    }
    if (entry.kind === 'compaction')
      steps.push({ source: 'system', message: entry.messages.slice(0, 1).map(textOf).join() });
    if (entry.kind !== 'message') continue;
    const { message } = entry;
    if (message.role === 'assistant') steps.push(agentStep(message));
    else if (message.role === 'user') {
      steps.push({ source: message.typed === undefined ? 'system' : 'user', message: contentOf(message) });
    } else {
      const asking = steps.findLast((step) => step.tool_calls?.some((call) => call.tool_call_id === message.callId));
      if (!asking) continue;
      asking.observation ??= { results: [] };
      const extra = { is_error: message.isError };
      asking.observation.results.push({ source_call_id: message.callId, content: contentOf(message), extra });
    }
  }
  const tool_definitions = prefix?.tools.map(({ name, description, inputSchema: parameters }) => ({
    type: 'function',
    function: { name, description, parameters },
  }));
  const model_name = steps.findLast((step) => step.model_name)?.model_name;
  return {
    schema_version: 'ATIF-v1.8',
    trajectory_id: log.id,
    agent: { name: 'tongs', version: TONGS_VERSION, model_name, tool_definitions },
    steps: steps.map((step, index) => ({ step_id: index + 1, ...step })),
  };
}

/** The whole conversation with its sub-agents. The totals also count summaries, and requests that failed. */
export function toAtif(row: ConversationRow, { conversations, database }: Workspace): object {
  const main = trajectoryOf(conversations.open(row));
  if (!main.steps.length) throw new UserError(`Conversation ${row.id} holds no message.`);
  const totals = database.get<object>(
    `SELECT total(input + cache_read + cache_write) AS total_prompt_tokens, total(output) AS total_completion_tokens,
            total(cache_read) AS total_cached_tokens, iif(count(cost_usd) = count(*), total(cost_usd), NULL) AS total_cost_usd
     FROM usage WHERE conversation_id = ?`,
    row.id,
  );
  const others = conversations
    .openSubAgents(row)
    .map(trajectoryOf)
    .filter(({ steps }) => steps.length);
  return {
    session_id: row.id,
    ...main,
    final_metrics: { ...totals, total_steps: main.steps.length },
    subagent_trajectories: others.length ? others : undefined,
  };
}
