import type { IncomingMessage } from 'node:http';
import { createSecureContext } from 'node:tls';
import { messageOf } from '@tongs/foundation';
import { readTextFile } from '@tongs/foundation/files';
import { HttpClient, type HttpRequest } from '@tongs/foundation/http';
import { runProgram } from '@tongs/foundation/processes';
import type { Address } from './door.ts';
import { type Pass, placeOf } from './gate.ts';
import { javaProperty } from './registries/files.ts';
import type { Route } from './registries/settings.ts';
import { certificatesIn, readCertificates, usersCertificates } from './trust.ts';

const KEYTOOL_MS = 20_000;
const PLAIN: Route = {};

interface Way extends Pick<HttpRequest, 'tls'> {
  client: HttpClient;
}

/** Reaches servers as the user's own tools would: through their proxy, and with their certificates. */
export class Upstream {
  readonly #env: NodeJS.ProcessEnv;
  readonly #ways = new Map<string, Promise<Way>>();

  constructor(env: NodeJS.ProcessEnv) {
    this.#env = env;
  }

  async send(url: URL, { registry, addresses }: Partial<Pass>, request: HttpRequest): Promise<IncomingMessage> {
    const route = registry?.route ?? PLAIN;
    const unchecked = !!route.unchecked?.some((host) => ['*', url.host, url.hostname].includes(host));
    const key = JSON.stringify([url.protocol, route.ca, route.addsCa, route.cert, route.proxy, unchecked]);
    const way = this.#ways.get(key) ?? this.#open(url, route, unchecked);
    this.#ways.set(key, way);
    const { client, tls } = await way;
    return client.send(url, { ...request, addresses, tls });
  }

  failure(address: Address, error: unknown): string {
    const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error).replace(/\.$/, '');
    return `The sandbox allows ${placeOf(address)}, but this machine could not reach it: ${cause}.`;
  }

  close(): void {
    for (const way of this.#ways.values()) way.then(({ client }) => client.close()).catch(() => {});
  }

  async #open({ protocol }: URL, { ca, addsCa, cert, key, proxy }: Route, unchecked: boolean): Promise<Way> {
    const env = proxy ? { ...this.#env, http_proxy: proxy, https_proxy: proxy } : this.#env;
    const client = new HttpClient(env);
    if (protocol !== 'https:') return { client };
    const own = ca ? await this.#certificatesAt(ca) : [];
    const secureContext = createSecureContext({
      ca: [...own, ...(own.length && !addsCa ? readCertificates([env.NODE_EXTRA_CA_CERTS]) : usersCertificates(env))],
      ...(cert && key && { cert: readTextFile(cert), key: readTextFile(key) }),
    });
    return { client, tls: { secureContext, rejectUnauthorized: !unchecked } };
  }

  /** Only Java reads its own trust stores. */
  async #certificatesAt(path: string): Promise<string[]> {
    if (path !== javaProperty(this.#env, 'javax.net.ssl.trustStore')) return readCertificates([path]);
    const password = javaProperty(this.#env, 'javax.net.ssl.trustStorePassword') ?? 'changeit';
    const keytool = this.#env.JAVA_HOME ? `${this.#env.JAVA_HOME}/bin/keytool` : '/usr/bin/keytool';
    const args = ['-list', '-rfc', '-keystore', path, '-storepass:env', 'PASSWORD'];
    const options = { cwd: '/', env: { PASSWORD: password }, signal: AbortSignal.timeout(KEYTOOL_MS) };
    return certificatesIn(`${(await runProgram(keytool, args, options)).stdout}`);
  }
}
