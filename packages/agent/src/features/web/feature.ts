import type { EngineChoice, WebFetcher } from '@tongs/core/web';
import { defineTool, type ModelInfo, ToolError } from '@tongs/foundation';
import { ownEnvironment } from '@tongs/foundation/secrets';
import type { Workspace } from '@tongs/foundation/settings';
import * as z from 'zod';
import type { Feature } from '../../host/host.ts';

export const HOW_TO_ADD_SEARCH =
  'Set webSearch.engine in the settings to brave (with BRAVE_API_KEY), tavily (with TAVILY_API_KEY) or searxng (with webSearch.url).';

/** The engine that the settings name, if it has what it needs. */
export function searchEngine({ settings, env }: Pick<Workspace, 'settings' | 'env'>): EngineChoice | undefined {
  const { url, engine = url && 'searxng', apiKey } = settings.webSearch ?? {};
  if (!engine) return undefined;
  if (engine === 'searxng') return url ? { engine, url } : undefined;
  const key = apiKey || env[`${engine.toUpperCase()}_API_KEY`];
  return key ? { engine, url, apiKey: key } : undefined;
}

export const web: Feature = ({ workspace, gateway, text, sandbox }) => {
  let fetcher: Promise<WebFetcher> | undefined;
  const canSearch = (model: ModelInfo): boolean => Boolean(searchEngine(workspace)) || gateway.canSearch(model);
  const configured = workspace.settings.webSearch;
  if (configured?.engine && !searchEngine(workspace)) workspace.warn(`webSearch is incomplete. ${HOW_TO_ADD_SEARCH}`);

  const tools = [
    defineTool({
      name: 'web_fetch',
      description: text('tools/web_fetch'),
      input: z.object({ url: z.string(), offset: z.int().min(0).optional() }),
      // The page comes back whole, so the model answers its own prompt.
      otherNames: { prompt: null },
      async prepare(input, { model }) {
        fetcher ??= import('@tongs/core/web').then(
          ({ WebFetcher }) =>
            new WebFetcher({
              published: async (port) => sandbox.loaded?.published(port),
              env: ownEnvironment(workspace),
            }),
        );
        return (await fetcher).prepare(input, Math.floor((model.contextWindow - model.maxOutput) * 0.8));
      },
    }),
    defineTool({
      name: 'web_search',
      description: text('tools/web_search'),
      input: z.object({ query: z.string().min(1) }),
      offeredTo: canSearch,
      prepare({ query }, { model, sessionId }) {
        if (!canSearch(model)) throw new ToolError(`There is no search engine. Tell the user: ${HOW_TO_ADD_SEARCH}`);
        const engine = searchEngine(workspace);
        return {
          title: `Search the web for "${query}"`,
          access: [{ kind: 'external' }],
          run: async ({ signal }) => ({
            text: engine
              ? await (await import('@tongs/core/web')).searchWith(engine, query, ownEnvironment(workspace), signal)
              : await gateway.search({ model, query, sessionId }, signal),
          }),
        };
      },
    }),
  ];
  return { tools: () => tools };
};
