import { ToolError } from '@tongs/foundation';
import { collapseSpace, truncated } from '@tongs/foundation/text';
import * as z from 'zod';
import { send, type WebRequest } from './request.ts';

const MAX_RESULTS = 8;
const MAX_SNIPPET_CHARACTERS = 500;
const TIMEOUT_MS = 20_000;

export interface EngineChoice {
  engine: 'brave' | 'tavily' | 'searxng';
  url?: string;
  apiKey?: string;
}

const optionalText = z.string().nullish();
const hits = z.array(
  z.object({ title: optionalText, url: z.string(), content: optionalText, description: optionalText }),
);
const resultsOnTop = z.object({ results: hits }).transform(({ results }) => results);

interface Engine {
  request(query: string, choice: EngineChoice): { url: URL } & Pick<WebRequest, 'headers' | 'body'>;
  answer: z.ZodType<z.infer<typeof hits>>;
  /** What to do when it refuses. */
  cure: string;
}

function withParameters(address: string, parameters: Record<string, string>): URL {
  const url = new URL(address);
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
  return url;
}

const ENGINES: Record<EngineChoice['engine'], Engine> = {
  brave: {
    request: (q, { url = 'https://api.search.brave.com/res/v1/web/search', apiKey = '' }) => ({
      url: withParameters(url, { q, count: String(MAX_RESULTS), text_decorations: 'false' }),
      headers: { 'x-subscription-token': apiKey },
    }),
    answer: z.object({ web: z.object({ results: hits }).nullish() }).transform(({ web }) => web?.results ?? []),
    cure: 'Check BRAVE_API_KEY or webSearch.apiKey.',
  },
  tavily: {
    request: (query, { url = 'https://api.tavily.com/search', apiKey }) => ({
      url: new URL(url),
      headers: { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json' },
      body: JSON.stringify({ query, max_results: MAX_RESULTS }),
    }),
    answer: resultsOnTop,
    cure: 'Check TAVILY_API_KEY or webSearch.apiKey.',
  },
  searxng: {
    request(q, { url: server = '' }) {
      const url = withParameters(server, { q, format: 'json' });
      url.pathname = url.pathname.replace(/(\/search)?\/?$/, '/search');
      return { url, headers: {} };
    },
    answer: resultsOnTop,
    cure: 'Check webSearch.url, and that the server lists json under search.formats.',
  },
};

export async function searchWith(
  choice: EngineChoice,
  query: string,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<string> {
  const { request, answer, cure } = ENGINES[choice.engine];
  const { url, headers, body } = request(query, choice);
  const response = await send(url, {
    headers: { accept: 'application/json', ...headers },
    body,
    env,
    timeoutMs: TIMEOUT_MS,
    signal,
  });
  if (response.status === 429)
    throw new ToolError(`${choice.engine} is limiting searches (HTTP 429). Try again later.`);
  if (response.status !== 200) throw new ToolError(`${choice.engine} answered with HTTP ${response.status}. ${cure}`);
  let results: z.infer<typeof hits>;
  try {
    results = answer.parse(JSON.parse(response.body.toString()));
  } catch {
    throw new ToolError(`${url.host} did not answer with ${choice.engine} results. ${cure}`);
  }
  const entries = results.slice(0, MAX_RESULTS).map(({ title, url: link, content, description }, i) => {
    const snippet = truncated(collapseSpace(content ?? description ?? ''), MAX_SNIPPET_CHARACTERS);
    return `${i + 1}. ${title ?? ''}\n${link}\n${snippet}`.trim();
  });
  return entries.join('\n\n') || 'No results. Try other words.';
}
