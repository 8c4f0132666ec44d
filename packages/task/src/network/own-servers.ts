import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type AddressInfo, createServer, type Server } from 'node:net';
import { type Address, type Door, ignore } from './door.ts';

const MAX_PUBLISHED = 64;
const MARK = 'tongs-port-';

/** The host's ports that lead into some conversation's sandbox. Each has a mark, which ends with its process. */
export function publishedByAnyone(): Set<number> {
  const marks = readFileSync('/proc/net/unix', 'latin1').matchAll(new RegExp(`@${MARK}(\\d+)`, 'g'));
  return new Set([...marks].map(([, port]) => Number(port)));
}

export interface Published {
  /** The port that the command listens on. */
  inside: number;
  /** The same one, unless the host's was taken. */
  outside: number;
  since: number;
}

/** Shows the servers of sandboxed commands on the host's loopback. */
export class OwnServers {
  readonly #door: Door;
  readonly #published = new Map<number, Published & { servers: Server[] }>();

  constructor(door: Door) {
    this.#door = door;
  }

  list(): Published[] {
    return [...this.#published.values()];
  }

  /** One call at a time. */
  async follow(listening: Address[], onHost: () => Promise<Address[]>): Promise<void> {
    for (const [inside, { servers }] of this.#published) {
      if (listening.some(({ port }) => port === inside)) continue;
      this.#published.delete(inside);
      for (const server of servers) server.close();
    }
    for (const address of listening) {
      if (this.#published.has(address.port) || this.#published.size >= MAX_PUBLISHED) continue;
      // The host's server may listen on ::1 alone, where `localhost` would lead a browser.
      const taken = (await onHost()).some(({ port }) => port === address.port);
      await this.#publish(address, taken ? 0 : address.port).catch(() => this.#publish(address, 0));
    }
  }

  close(): Promise<void> {
    return this.follow([], async () => []);
  }

  async #publish(address: Address, port: number): Promise<void> {
    const server = createServer({ pauseOnConnect: true }, (socket) => {
      this.#door.join(socket.on('error', ignore), address).catch(() => socket.destroy());
    });
    await once(server.listen(port, '127.0.0.1').unref(), 'listening');
    const outside = (server.on('error', ignore).address() as AddressInfo).port;
    const mark = createServer((socket) => socket.destroy()).on('error', ignore);
    const servers = [server, mark.listen(`\0${MARK}${outside}`).unref()];
    this.#published.set(address.port, { inside: address.port, outside, since: performance.now(), servers });
  }
}
