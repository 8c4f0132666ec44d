import { OpenAI } from 'openai/client';
import type { Quirks } from '../catalogue/quirks.ts';
import type { Link } from './adapter.ts';
import { JSON_HEADERS, SDK_OPTIONS } from './body.ts';

function clientFor({ baseUrl, key, fetch }: Link, ownAccount: boolean): OpenAI {
  return new OpenAI({
    ...SDK_OPTIONS,
    baseURL: baseUrl,
    apiKey: key ?? 'none',
    defaultHeaders: key ? undefined : { authorization: null },
    // Left alone, the SDK tells every server the user's OpenAI organisation and project.
    ...(!ownAccount && { organization: null, project: null }),
    fetch,
  });
}

export function postForEvents<Event>(link: Link, path: string, body: Buffer, { takesAccount = false }: Quirks) {
  const options = { body, headers: JSON_HEADERS, stream: true, __security: { bearerAuth: true } };
  return clientFor(link, takesAccount).post<AsyncIterable<Event>>(path, options);
}

export async function listModels(link: Link): Promise<string[]> {
  return (await clientFor(link, false).models.list()).data.map(({ id }) => id);
}
