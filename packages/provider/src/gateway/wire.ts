import { ModelError, type ModelRequest, type RenderText } from '@tongs/foundation';
import { loadAdapter, type WireRequest } from '../adapters/adapter.ts';
import type { ReplyDraft } from '../adapters/draft.ts';
import { objectSchema } from '../adapters/schema.ts';
import { effortFor } from '../catalogue/effort.ts';
import { FREE_CALL_IDS, NATIVE_TOOLS } from '../catalogue/quirks.ts';
import type { Optional } from '../catalogue/refusals.ts';
import { alternating } from '../history/alternate.ts';
import { withCallsAsText } from '../history/as-text.ts';
import { repairHistory } from '../history/repair.ts';
import type { Response } from '../transport/web-classes.ts';
import type { Endpoint, Endpoints } from './endpoints.ts';
import type { Router } from './router.ts';

export type Job = ModelRequest & { search?: boolean };

export interface WireMeans {
  router: Router;
  endpoints: Endpoints;
  /** The most output tokens that the budgets can pay for. */
  affordable?: number;
  text: RenderText;
  warn(text: string): void;
}

/** Streams a reply from a server. If that refuses an optional field, the request goes again without it. */
export async function streamWire(
  endpoint: Endpoint,
  { messages, ...job }: Job,
  draft: ReplyDraft,
  signal: AbortSignal,
  { router, endpoints, text, warn, affordable = Number.POSITIVE_INFINITY }: WireMeans,
): Promise<void> {
  const { protocol } = endpoint;
  const model = { ...job.model, maxOutput: Math.min(job.model.maxOutput, affordable) };
  const [spec, quirks] = [router.spec(model.name), router.quirks(model)];
  const isLimited = spec.chosenOutput || affordable < (spec.maxOutput ?? model.contextWindow);
  const effort = effortFor(job.effort, spec);
  const request = { ...job, model, spec, quirks, effort, outputLimit: isLimited ? model.maxOutput : undefined };
  const [link, adapter] = await Promise.all([endpoints.link(endpoint, signal), loadAdapter(protocol)]);

  let body: Buffer | undefined;
  const sent = (field: string): boolean => body?.includes(`"${field}":`) ?? false;
  const fetch: typeof link.fetch = async (url, init) => {
    body = init?.body as Buffer;
    const answer = await link.fetch(url, init);
    if (quirks.plainText && answer.headers.get('server') === 'llama.cpp' && sent(NATIVE_TOOLS))
      await (await import('./llama-cpp.ts')).requireTools(link, model.id, answer as unknown as Response);
    return answer;
  };
  // A server may refuse one level of effort and take another.
  const route = [new URL(link.baseUrl).host, model.name, effort ?? []].flat().join(' ');
  const refused: Optional[] = [];
  const left = (): string[] => [...endpoints.omissions.of(route), ...refused.flatMap(({ paths }) => paths)];
  while (true) {
    const omitted = [...(quirks.omits ?? []), ...left()];
    const native = { ...request, omitted, turns: repairHistory(messages, model, omitted.includes(FREE_CALL_IDS)) };
    const wire = omitted.includes(NATIVE_TOOLS) ? withToolsAsText(native, text) : native;
    const turns = quirks.alternates ? alternating(wire.turns) : wire.turns;
    try {
      await adapter.stream({ ...wire, turns }, { ...link, fetch }, draft);
      break;
    } catch (error) {
      const { answerIn, explainFailure, refusedPart } = await import('./failure.ts');
      const failed = { endpoint: { ...endpoint, baseUrl: link.baseUrl }, key: link.key, modelId: model.id };
      const failure = explainFailure(error, failed);
      const isBadRequest = failure instanceof ModelError && failure.kind === 'bad_request';
      const part = refusedPart({ protocol, text: answerIn(error), isBadRequest, omitted, sent });
      if (!part || draft.parts.length) throw failure;
      refused.push(part);
    }
  }
  // Only an answer shows that those fields were the cause.
  if (refused.length) endpoints.omissions.remember(route, left());
  for (const { paths, matters } of refused) {
    if (paths[0] === NATIVE_TOOLS)
      warn(`${model.name} takes no tools, so its prompt describes them. It may use them badly.`);
    else if (matters) warn(`${model.name} refuses \`${paths[0]}\`, so tongs leaves it out.`);
  }
}

function withToolsAsText(request: WireRequest, text: RenderText): WireRequest {
  const tools = request.tools.map(({ name, description, inputSchema }) =>
    JSON.stringify({ name, description, parameters: objectSchema(inputSchema) }),
  );
  const system = tools.length ? [...request.system, text('reminders/tools-as-text', { tools })] : request.system;
  return { ...request, system, tools: [], turns: request.turns.map(withCallsAsText) };
}
