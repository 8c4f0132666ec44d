import { text } from 'node:stream/consumers';
import { HttpClient } from '@tongs/foundation/http';
import type { Action } from './config.ts';

/** Resolves to the response's body. A header takes only the variables that the hook lists. */
export async function post(
  { url, headers = {}, allowedEnvVars = [] }: Extract<Action, { type: 'http' }>,
  body: string,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<string> {
  const expand = (value: string): string =>
    value.replace(
      /\$(?:\{(\w+)\}|(\w+))/g,
      (_, braced?: string, bare = '') => (allowedEnvVars.includes(braced ?? bare) && env[braced ?? bare]) || '',
    );
  const given = Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, expand(value)]));
  const http = new HttpClient(env);
  try {
    const response = await http.send(new URL(url), {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...given },
      body,
      signal,
    });
    const { statusCode = 0 } = response;
    if (statusCode < 200 || statusCode > 299) throw new Error(`the server answered ${statusCode}`);
    return await text(response);
  } finally {
    http.close();
  }
}
