import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf, UserError } from '@tongs/foundation';
import { randomHex } from '@tongs/foundation/random';

export interface Redirect {
  url: string;
  state: string;
  /** The query that the browser brings back. */
  arrival(signal: AbortSignal): Promise<URLSearchParams>;
  close(): void;
}

/** Listens on loopback for the end of one sign-in. */
export async function listenForRedirect(port = 0): Promise<Redirect> {
  const state = randomHex(32);
  const arrivals = new EventEmitter();
  const server = createServer((request, response) => {
    const query = new URLSearchParams(request.url?.replace(/^[^?]*/, ''));
    const ours = query.get('state') === state;
    response.writeHead(ours ? 200 : 400, { 'content-type': 'text/plain', connection: 'close' });
    response.end(
      ours ? 'You can close this page and go back to tongs.' : 'This is not the sign-in that tongs started.',
    );
    if (ours) response.once('close', () => arrivals.emit('query', query));
  });
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error) => {
    throw new UserError(`Cannot listen on port ${port}: ${messageOf(error)}. Free it or change oauth.callbackPort.`);
  });
  return {
    url: `http://localhost:${(server.address() as AddressInfo).port}/callback`,
    state,
    arrival: async (signal) => (await once(arrivals, 'query', { signal }))[0],
    close: () => server.close().closeAllConnections(),
  };
}

/** The browser is the person's and outlives tongs. If none opens, they still see the address. */
export function openBrowser(url: URL, env: NodeJS.ProcessEnv): void {
  const program = env.BROWSER || (process.platform === 'darwin' ? 'open' : 'xdg-open');
  spawn(program, [url.href], { env, detached: true, stdio: 'ignore' })
    .on('error', () => {})
    .unref();
}
