import {
  type AssistantMessage,
  type GatewayEvent,
  ModelError,
  type ModelRequest,
  messageOf,
  promptTokens,
  type StreamEvent,
  type StreamOptions,
  type Usage,
} from '@tongs/foundation';
import type { Settings } from '@tongs/foundation/settings';
import { contextTokens, messageTokens } from '@tongs/foundation/tokenizer';
import { ReplyDraft } from '../adapters/draft.ts';
import { streamCustom } from './custom.ts';
import { silenceLimits } from './patience.ts';
import { Watchdog } from './watchdog.ts';
import { type Job, streamWire, type WireMeans } from './wire.ts';

const DEFAULT_STALL_SECONDS = 45;

export type Outcome =
  | { reply: AssistantMessage; sources?: Map<string, string>; error?: never }
  | { error: ModelError; reply?: never; sources?: never };

export interface Spend {
  sessionId: string;
  model: string;
  usage: Usage;
  durationMs: number;
}

interface Means extends WireMeans {
  settings: Pick<Settings, 'stallSeconds'>;
  /** Of this request so far. */
  failures: number;
  onSpend(spend: Spend): void;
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
  const route = router.custom(model.provider) ?? endpoints.get(model.provider, { modelId: model.id });
  const quirks = router.quirks(model);
  const reader = quirks.plainText && (await import('../adapters/plain-text.ts'));
  const local = 'complete' in route || route.local;
  const limits = silenceLimits(settings.stallSeconds ?? DEFAULT_STALL_SECONDS, { ...quirks, local }, failures);
  const watchdog = new Watchdog(signal, limits, (silentMs, limitMs) =>
    onEvent?.({ type: 'silence', silentMs, limitMs }),
  );
  let shown = false;
  const show = (event: StreamEvent): void => {
    shown = true;
    if (event.type !== 'reasoning') watchdog.begin();
    onEvent?.(event);
  };
  const plain = reader ? new reader.PlainText(job.tools, show) : undefined;
  const draft = new ReplyDraft(plain ? (event) => plain.push(event) : show, watchdog);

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
  plain?.settle(draft);
  onEvent?.({ type: 'end' });

  const reply = replyOf(job, draft);
  const forTokens = router.costOf(model.name, reply.usage);
  const fees = (quirks.searchFee ?? 0) * (quirks.billsOneSearch ? Math.sign(draft.searches) : draft.searches);
  reply.usage = {
    ...reply.usage,
    costUsd: reply.usage.costUsd ?? (forTokens === undefined ? undefined : forTokens + fees),
  };
  if (draft.stopReason || promptTokens(reply.usage)) {
    means.onSpend({ sessionId, model: model.name, usage: reply.usage, durationMs: performance.now() - startedAt });
  }
  if (quirks.dropsAnswers && onlyThinks(reply)) {
    error = new ModelError('transient', `${model.name} reasoned, but gave no answer.`);
    draft.stopReason = undefined;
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

const onlyThinks = ({ stopReason, content }: AssistantMessage): boolean =>
  stopReason === 'end' &&
  content.some(({ type }) => type === 'reasoning') &&
  content.every((part) => part.type === 'reasoning' || (part.type === 'text' && !part.text.trim()));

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
  if ((promptTokens(usage) && stopReason) || !parts.length) return reply;
  // Tokens that the server did not report were spent all the same. It counts the output only at a reply's end.
  const output =
    (stopReason && usage.output) || Math.max(usage.output, messageTokens({ ...reply, content: parts }, model.family));
  return { ...reply, usage: { ...usage, input: promptTokens(usage) ? usage.input : requestTokens(job), output } };
}
