import type { Server, Socket } from 'node:net';
import { hostname } from 'node:os';
import { readTextFile } from '@tongs/foundation/files';
import { type Address, type Door, ignore } from './door.ts';

const NAME_SERVER = '127.0.0.53';
const NO_SUCH_NAME = 3;
const MAX_NAMES = 250;
const NAMED_NETWORK = '127.53.0.';
/** The addresses at which tongs listens for names. */
export const NAMES_OWN = /^127\.53\.0\./;

/** What a command sees in the place of these files, so that every name but the machine's own is asked of tongs. */
export function resolverFiles(): Record<string, string> {
  const own = (readTextFile('/etc/hosts') ?? '').split('\n').filter((line) => /^\s*(127\.0\.[01]\.1|::1)\s/.test(line));
  return {
    '/etc/resolv.conf': `nameserver ${NAME_SERVER}\n`,
    '/etc/hosts': [...own, `127.0.0.1 localhost ${hostname()}`, ''].join('\n'),
  };
}

interface NameServerOptions {
  /** The ports at which to await a program that has looked up this name. */
  portsFor(name: string): number[];
  onConnection(socket: Socket, address: Address): void;
}

/**
 * For programs that ignore the proxy variables, such as Node's `fetch` and database clients. Each name gets a loopback
 * address at which tongs listens. No question leaves the machine.
 */
export class NameServer {
  readonly #door: Door;
  readonly #options: NameServerOptions;
  readonly #names: string[] = [];
  readonly #servers = new Map<string, Promise<Server | undefined>>();
  close = ignore;

  constructor(door: Door, options: NameServerOptions) {
    this.#door = door;
    this.#options = options;
  }

  /** Resolves to whether the system let it have its port. */
  async start(): Promise<boolean> {
    const socket = await this.#door.listenForDatagrams({ host: NAME_SERVER, port: 53 });
    if (!socket) return false;
    socket.on('message', (query, { port, address }) => {
      this.#answer(query)
        .then((answer) => socket.send(answer, port, address))
        .catch(ignore);
    });
    this.close = () => {
      this.rest();
      socket.close();
    };
    return true;
  }

  /** Frees the ports, which would keep a later command from listening on all addresses. */
  rest(): void {
    for (const server of this.#servers.values()) void server.then((listening) => listening?.close());
    this.#servers.clear();
    this.#names.length = 0;
  }

  async #answer(query: Buffer): Promise<Buffer> {
    const { default: dns } = await import('dns-packet');
    const { id, questions = [] } = dns.decode(query);
    const { name = '', type } = questions[0] ?? {};
    const host = name.toLowerCase();
    const exists = /^[\w.-]+$/.test(host) && !/(^|\.)(invalid|arpa)$/.test(host);
    const data = exists && type === 'A' && (await this.#addressFor(host));
    return dns.encode({
      id,
      type: 'response',
      flags: dns.RECURSION_DESIRED | dns.RECURSION_AVAILABLE | (exists ? 0 : NO_SUCH_NAME),
      questions,
      answers: data ? [{ type: 'A', name, ttl: 0, data }] : [],
    });
  }

  async #addressFor(name: string): Promise<string | undefined> {
    if (name.endsWith('.localhost')) return '127.0.0.1';
    if (!this.#names.includes(name) && this.#names.length >= MAX_NAMES) return undefined;
    const host = NAMED_NETWORK + (this.#names.indexOf(name) + 1 || this.#names.push(name));
    const listening = this.#options.portsFor(name).map((port) => {
      const key = `${host}:${port}`;
      const accept = (socket: Socket): void => this.#options.onConnection(socket, { host: name, port });
      this.#servers.set(
        key,
        this.#servers.get(key) ?? this.#door.listen({ host, port }, accept).catch(() => undefined),
      );
      return this.#servers.get(key);
    });
    await Promise.all(listening);
    return host;
  }
}
