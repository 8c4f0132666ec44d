import type { Server, Socket } from 'node:net';
import type { Address, Door } from './door.ts';
import { publishedByAnyone } from './own-servers.ts';

const keyOf = ({ host, port }: Address): string => `${host} ${port}`;

/**
 * Stands in, inside the sandbox, for each server on the host's loopback. Only so does tongs see a connection to one,
 * and can hold it while it asks.
 */
export class HostPorts {
  readonly #door: Door;
  readonly #onConnection: (socket: Socket, address: Address) => void;
  readonly #held = new Map<string, Address & { server: Promise<Server | undefined> }>();
  #published = { of: '', ports: new Set<number>() };

  constructor(door: Door, onConnection: (socket: Socket, address: Address) => void) {
    this.#door = door;
    this.#onConnection = onConnection;
  }

  /** `ruled` are the ports that a rule gives to the host, whether or not anything listens there yet. */
  async follow(listening: Address[], ruled: number[], isWanted: (port: number) => boolean): Promise<void> {
    const of = listening.map(keyOf).join();
    if (of !== this.#published.of) this.#published = { of, ports: publishedByAnyone() };
    const wanted = new Map(
      [
        ...listening.filter(({ port }) => isWanted(port) && !this.#published.ports.has(port)),
        ...ruled.flatMap((port) => ['127.0.0.1', '::1'].map((host) => ({ host, port }))),
      ].map((address) => [keyOf(address), address]),
    );
    this.#drop((address) => !wanted.has(keyOf(address)));
    for (const [key, address] of wanted) {
      if (this.#held.has(key)) continue;
      const server = this.#door.listen(address, (socket) => this.#onConnection(socket, address)).catch(() => undefined);
      this.#held.set(key, { ...address, server });
    }
    await Promise.all([...this.#held.values()].map(({ server }) => server));
  }

  isPublished(port: number): boolean {
    return this.#published.ports.has(port);
  }

  get ports(): number[] {
    return [...new Set([...this.#held.values()].map(({ port }) => port))];
  }

  release(ports: number[]): void {
    this.#drop(({ port }) => ports.includes(port));
  }

  close(): void {
    this.#drop(() => true);
  }

  #drop(unwanted: (address: Address) => boolean): void {
    for (const [key, held] of this.#held) {
      if (!unwanted(held)) continue;
      this.#held.delete(key);
      void held.server.then((server) => server?.close());
    }
  }
}
