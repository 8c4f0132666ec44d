import * as http from 'node:http';
import type { Socket } from 'node:net';
import { proxyAgents, proxyFor } from '@tongs/foundation/proxy';

const IDLE_MS = 50_000;
const KEEP_ALIVE = { keepAlive: true, noDelay: true };

interface Channel {
  request: typeof http.request;
  agent: http.Agent;
}

/** The kept-alive connections of one agent, direct or through the proxy that its environment names. */
export class Connections {
  readonly #env: NodeJS.ProcessEnv;
  readonly #channels = new Map<string, Promise<Channel>>();
  readonly #spares = new Map<string, Socket>();

  constructor(env: NodeJS.ProcessEnv) {
    this.#env = env;
  }

  to(url: URL, direct: boolean): Promise<Channel> {
    const channel = this.#channels.get(url.origin) ?? this.#open(url, direct ? undefined : proxyFor(url, this.#env));
    this.#channels.set(url.origin, channel);
    return channel;
  }

  /** Gets the TLS handshake done ahead of a request. Nothing else is sent. */
  async warm(url: URL): Promise<void> {
    if (url.protocol !== 'https:' || proxyFor(url, this.#env)) return;
    const [{ agent }, { connect }, { isIP }] = await Promise.all([
      this.to(url, true),
      import('node:tls'),
      import('node:net'),
    ]);
    if (this.#spares.has(url.origin) || Object.keys({ ...agent.sockets, ...agent.freeSockets }).length) return;
    const host = url.hostname.replace(/^\[|\]$/g, '');
    const socket = connect({ host, port: Number(url.port || 443), servername: isIP(host) ? undefined : host });
    const forget = (): void => void (this.#spares.get(url.origin) === socket && this.#spares.delete(url.origin));
    socket.unref().setNoDelay().setTimeout(IDLE_MS, socket.destroy).on('error', forget).on('close', forget);
    this.#spares.set(url.origin, socket);
  }

  close(): void {
    for (const socket of this.#spares.values()) socket.destroy();
    for (const channel of this.#channels.values()) channel.then(({ agent }) => agent.destroy()).catch(() => {});
  }

  async #open(url: URL, proxy: URL | undefined): Promise<Channel> {
    const secure = url.protocol === 'https:';
    const { request, Agent } = secure ? await import('node:https') : http;
    if (proxy) return { request, agent: (await proxyAgents()).agentThrough(proxy, url, KEEP_ALIVE) };
    const agent = new Agent(KEEP_ALIVE);
    const connect = agent.createConnection.bind(agent);
    agent.createConnection = (...args) => {
      const spare = this.#spares.get(url.origin);
      this.#spares.delete(url.origin);
      return spare?.writable ? spare.setTimeout(0).ref() : connect(...args);
    };
    return { request, agent };
  }
}
