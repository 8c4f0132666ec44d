import type { IncomingHttpHeaders, IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { pipeline } from 'node:stream';
import { codeOf } from '@tongs/foundation';
import { ignore } from './door.ts';
import { Blocked, type Gate, type Pass, type Wish } from './gate.ts';
import { addressOf, type Registries } from './registries/registries.ts';
import type { Upstream } from './upstream.ts';
import type { Visitor } from './visitor.ts';

/** Others could hold a credential, or have the server take a download for another method. */
const OF_DOWNLOADS =
  /^(?:accept(?:-\w+)?|user-agent|range|if-[\w-]+|cache-control|pragma|(?:git|cargo)-protocol|npm-command|x-github-api-version)$/;
const OF_BODIES = /^content-(?:type|length|encoding)$/;
const OF_ONE_HOP = /^(?:host|connection|keep-alive|proxy-[\w-]+|te|trailer|transfer-encoding|upgrade|expect|alt-svc)$/;

const MAY_PASS = ['ECONNRESET', 'EPIPE', 'ETIMEDOUT'];

const only = (headers: IncomingHttpHeaders, passes: (name: string) => boolean): OutgoingHttpHeaders =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => passes(name)));

const hasBody = ({ headers }: IncomingMessage): boolean =>
  'transfer-encoding' in headers || Number(headers['content-length']) > 0;

function isDownload(request: IncomingMessage, { pathname, search }: URL): boolean {
  const { method, headers } = request;
  if (method === 'POST') {
    const isGits = headers['content-type'] === 'application/x-git-upload-pack-request';
    return isGits && !search && /^[\w./~@+-]*\/git-upload-pack$/.test(pathname);
  }
  const opensUpload = search === '?service=git-receive-pack' || headers.upgrade?.toLowerCase() === 'websocket';
  return (method === 'GET' || method === 'HEAD') && !hasBody(request) && !opensUpload;
}

/** Passes HTTP requests on. A download loses the command's credentials and gets the user's; nothing else gets those. */
export class Relay {
  readonly #gate: Gate;
  readonly #registries: Registries;
  readonly #upstream: Upstream;
  readonly #passes = new WeakMap<Socket, Map<string, Promise<Pass>>>();

  constructor(gate: Gate, registries: Registries, upstream: Upstream) {
    this.#gate = gate;
    this.#registries = registries;
    this.#upstream = upstream;
  }

  async serve(visitor: Visitor, url: URL, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const left = new AbortController();
    response.on('close', () => response.writableFinished || left.abort());
    const sends = !isDownload(request, url);
    const wish = {
      ...addressOf(url),
      sends,
      request: `${request.method} ${url.href}`,
      client: request.headers['user-agent'],
    };
    const body = hasBody(request) ? request : undefined;
    const asItIs = sends || this.#gate.allowsAnything(visitor, wish);
    const headers = only(request.headers, (name) =>
      asItIs ? !OF_ONE_HOP.test(name) : OF_DOWNLOADS.test(name) || (!!body && OF_BODIES.test(name)),
    );
    if (body && !headers['content-length']) headers['transfer-encoding'] = 'chunked';
    try {
      if (!asItIs) this.#gate.refuseSecrets(visitor, wish, [url.href, ...Object.values(headers)].join('\n'));
      const pass = await this.#passFor(visitor, wish, request.socket);
      // A tool that has read the copy of a project's file sends what stands there for the login.
      const [ofProject, ofUser] = [
        this.#registries.projectLoginFor(url),
        pass.registry && this.#registries.loginFor(url),
      ];
      const login = !sends && (request.headers.authorization ? ofProject || ofUser : ofUser || ofProject);
      if (login) headers.authorization = login;
      const answer = await this.#upstream.send(url, pass, {
        method: request.method,
        headers,
        body,
        signal: left.signal,
      });
      const lostLogin = !!request.headers.authorization && !headers.authorization;
      if (lostLogin && [401, 403].includes(answer.statusCode ?? 0)) this.#gate.noteLostLogin(visitor, wish);
      // A session's cookie is as good as the login.
      const passes = (name: string): boolean => !OF_ONE_HOP.test(name) && !(login && name === 'set-cookie');
      response.writeHead(answer.statusCode ?? 502, only(answer.headers, passes));
      pipeline(answer, response, ignore);
    } catch (error) {
      if (left.signal.aborted) return;
      const isBlocked = error instanceof Blocked;
      const message = isBlocked ? error.message : this.#upstream.failure(wish, error);
      if (!isBlocked) visitor.tell(message);
      request.resume();
      // Package managers retry a 5xx for a minute.
      const status = isBlocked ? 403 : MAY_PASS.includes(codeOf(error) ?? '') ? 502 : 424;
      response.writeHead(status, { 'content-type': 'text/plain' }).end(`${message}\n`);
    }
  }

  /** A connection is judged and recorded once for each kind of request that it carries. */
  #passFor(visitor: Visitor, wish: Wish, socket: Socket): Promise<Pass> {
    const passes = this.#passes.get(socket) ?? new Map<string, Promise<Pass>>();
    const key = `${wish.sends} ${wish.host} ${wish.port}`;
    const pass = passes.get(key) ?? this.#gate.admit(visitor, wish);
    this.#passes.set(socket, passes.set(key, pass));
    return pass;
  }
}
