import {
  type AssistantMessage,
  type GatewayEvent,
  ModelError,
  type ModelRequest,
  messageOf,
  promptTokens,
  type StreamOptions,
  textOf,
  textPart,
  type Usage,
} from '@tongs/foundation';
import type { Settings } from '@tongs/foundation/settings';
import { contextTokens, messageTokens } from '@tongs/foundation/tokenizer';
import { loadAdapter } from '../adapters/adapter.ts';
import { ReplyDraft } from '../adapters/draft.ts';
import { callsInText } from '../adapters/text-calls.ts';
import { effortFor } from '../catalogue/effort.ts';
import { repairHistory } from '../history/repair.ts';
import { streamCustom } from './custom.ts';
import type { Endpoint, Endpoints } from './endpoints.ts';
import { silenceLimits } from './patience.ts';
import type { Router } from './router.ts';
import { Watchdog } from './watchdog.ts';

const DEFAULT_STALL_SECONDS = 45;

export type Job = ModelRequest & { search?: boolean };

export type Outcome =
  | { reply: AssistantMessage; sources?: Map<string, string>; error?: never }
  | { error: ModelError; reply?: never; sources?: never };

export interface Spend {
  sessionId: string;
  model: string;
  usage: Usage;
  durationMs: number;
}

interface Means {
  router: Router;
  endpoints: Endpoints;
  settings: Pick<Settings, 'stallSeconds'>;
  /** Of this request so far. */
  failures: number;
  onSpend(spend: Spend): void;
  /** The most output tokens that the budgets can pay for. */
  affordable?: number;
}

/** One try at one reply. If it fails, what it streamed is taken back. */
export async function attempt(
  job: Job,
  { signal, onEvent }: StreamOptions<GatewayEvent>,
  means: Means,
): Promise<Outcome> {
  const { model, sessionId } = job;
  const { router, endpoints, settings, failures } = means;
  const startedAt = performance.now();
  const route = router.custom(model.provider) ?? endpoints.get(model.provider);
  const slow = 'complete' in route || route.local;
  const limits = silenceLimits(settings.stallSeconds ?? DEFAULT_STALL_SECONDS, slow, failures);
  const watchdog = new Watchdog(signal, limits, (silentMs, limitMs) =>
    onEvent?.({ type: 'silence', silentMs, limitMs }),
  );
  let shown = false;
  const draft = new ReplyDraft((event) => {
    shown = true;
    if (event.type !== 'reasoning') watchdog.begin();
    onEvent?.(event);
  }, watchdog);

  let error: unknown;
  try {
    if ('complete' in route) await streamCustom(route, job, draft, watchdog.signal);
    else await streamWire(route, job, draft, watchdog.signal, means);
  } catch (thrown) {
    error = thrown;
    watchdog.abort();
  } finally {
    watchdog.stop();
  }
  if (router.servesOpenModels(model.provider)) takeCallsFromText(job, draft, onEvent);
  onEvent?.({ type: 'end' });

  const reply = replyOf(job, draft);
  reply.usage = { ...reply.usage, costUsd: reply.usage.costUsd ?? router.costOf(model.name, reply.usage) };
  if (draft.stopReason || promptTokens(reply.usage)) {
    means.onSpend({ sessionId, model: model.name, usage: reply.usage, durationMs: performance.now() - startedAt });
  }
  // After the final event, trouble with the connection takes nothing from the reply.
  if (draft.stopReason || signal.aborted) return { reply, sources: draft.sources };

  if (shown) onEvent?.({ type: 'restart' });
  if (watchdog.stalledMs) {
    return {
      error: new ModelError('transient', `${model.name} stalled: nothing came for ${watchdog.stalledMs / 1000} s.`),
    };
  }
  if (error instanceof ModelError) return { error };
  const cause = error ? messageOf(error) : 'the stream ended before the reply was complete';
  return {
    error: new ModelError(error ? 'bad_request' : 'transient', `${model.name} failed: ${cause.replace(/\.$/, '')}.`),
  };
}

async function streamWire(endpoint: Endpoint, job: Job, draft: ReplyDraft, signal: AbortSignal, means: Means) {
  const { messages, ...request } = job;
  const { affordable = Number.POSITIVE_INFINITY } = means;
  const model = { ...job.model, maxOutput: Math.min(job.model.maxOutput, affordable) };
  const spec = means.router.spec(model.name);
  const [link, adapter] = await Promise.all([means.endpoints.link(endpoint, signal), loadAdapter(endpoint.protocol)]);
  const turns = repairHistory(messages, model);
  const isLimited = spec.chosenOutput || affordable < (spec.maxOutput ?? model.contextWindow);
  const outputLimit = isLimited ? model.maxOutput : undefined;
  try {
    await adapter.stream(
      { ...request, model, spec, turns, effort: effortFor(job.effort, spec), outputLimit },
      link,
      draft,
    );
  } catch (error) {
    throw (await import('./failure.ts')).explainFailure(error, { endpoint, key: link.key, modelId: model.id });
  }
}

function takeCallsFromText(job: Job, draft: ReplyDraft, onEvent: StreamOptions<GatewayEvent>['onEvent']): void {
  const found = draft.stopReason === 'end' && job.tools.length && callsInText(textOf(replyOf(job, draft)), job.tools);
  if (!found) return;
  onEvent?.({ type: 'restart' });
  draft.parts = draft.parts.filter((part) => part.type !== 'text');
  if (found.prose) {
    draft.parts.push(textPart(found.prose));
    onEvent?.({ type: 'text', text: found.prose });
  }
  for (const call of found.calls) draft.call(call);
  draft.finish();
}

export const requestTokens = ({ model, system, tools, messages }: ModelRequest): number =>
  contextTokens({ prefix: { identity: '', system: [...system], tools: [...tools] }, messages }, model);

function replyOf(job: Job, { parts, usage, stopReason }: ReplyDraft): AssistantMessage {
  const { model } = job;
  // Of a reply that was stopped, the words and the signed reasoning stay. Its calls never run.
  const content = stopReason
    ? parts
    : parts.filter((part) => part.type === 'text' || (part.type === 'reasoning' && part.replay));
  const reply: AssistantMessage = {
    role: 'assistant',
    content,
    model: model.name,
    stopReason: stopReason ?? 'aborted',
    usage,
  };
  if (promptTokens(usage) || !parts.length) return reply;
  // Tokens that the server did not report were spent all the same.
  const output = usage.output || messageTokens(reply, model.family);
  return { ...reply, usage: { ...usage, input: requestTokens(job), output } };
}
