import type { ChildProcess } from 'node:child_process';
import type { Socket as UdpSocket } from 'node:dgram';
import type { Server, Socket } from 'node:net';
import { spawnOwned, WatchedChild } from '@tongs/foundation/processes';

const IDLE_MS = 10_000;

/** Runs inside the namespace. Once it is disconnected, it ends with its last connection. */
const SCRIPT = `
const net = require('net');
process.on('message', ({ id, kind, host, port }, outer) => {
  if (kind === 'join') {
    process.send({ id });
    if (!outer) return;
    const inner = net.connect({ host, port, allowHalfOpen: true, noDelay: true });
    outer.allowHalfOpen = true;
    for (const [from, to] of [[inner, outer], [outer, inner]]) from.on('error', () => to.destroy()).pipe(to);
    return;
  }
  const socket = kind === 'udp' ? require('dgram').createSocket('udp4').bind(port, host) : net.createServer().listen({ host, port });
  socket.on('error', () => process.send({ id }));
  socket.on('listening', () => process.send({ id }, socket, () => socket.close()));
});`;

export interface Address {
  host: string;
  port: number;
}

/** Where SSH, databases and message queues usually listen. */
export const SERVICE_PORTS = [22, 1433, 3306, 5432, 5671, 5672, 6379, 6380, 9092, 11211, 27017];

interface Helper {
  child: ChildProcess;
  /** Rejects when it ends. */
  failed: Promise<never>;
}

/**
 * The way into the commands' network namespace. A socket stays in the namespace where it was made, so a helper makes
 * it there and hands it over. The helper need not outlive that.
 */
export class Door {
  readonly #enter: string[];
  readonly #waiting = new Map<number, (handle: unknown) => void>();
  #helper: Helper | undefined;
  #idle: NodeJS.Timeout | undefined;
  #lastId = 0;

  constructor(enter: string[]) {
    this.#enter = enter;
  }

  /** Resolves to nothing if the address is taken or not allowed. */
  async listen(address: Address, onConnection: (socket: Socket) => void): Promise<Server | undefined> {
    const server = (await this.#request({ kind: 'tcp', ...address })) as Server | undefined;
    if (!server) return undefined;
    Object.assign(server, { allowHalfOpen: true, noDelay: true });
    return server.on('connection', onConnection).on('error', ignore).unref();
  }

  async listenForDatagrams(address: Address): Promise<UdpSocket | undefined> {
    const socket = (await this.#request({ kind: 'udp', ...address })) as UdpSocket | undefined;
    return socket?.on('error', ignore).unref();
  }

  /** Joins a connection, of which nothing has been read, to a server inside. */
  async join(socket: Socket, address: Address): Promise<void> {
    await this.#request({ kind: 'join', ...address }, socket);
  }

  close(): void {
    clearTimeout(this.#idle);
    if (this.#helper?.child.connected) this.#helper.child.disconnect();
    this.#helper = undefined;
  }

  async #request(message: object, socket?: Socket): Promise<unknown> {
    clearTimeout(this.#idle);
    if (!this.#helper?.child.connected) this.#helper = this.#start();
    const { child, failed } = this.#helper;
    const id = ++this.#lastId;
    const answer = new Promise((resolve) => this.#waiting.set(id, resolve));
    child.send({ id, ...message }, socket, ignore);
    try {
      return await Promise.race([answer, failed]);
    } finally {
      this.#waiting.delete(id);
      if (!this.#waiting.size) this.#idle = setTimeout(() => this.close(), IDLE_MS).unref();
    }
  }

  #start(): Helper {
    const [program = '', ...args] = [...this.#enter, process.execPath, '-e', SCRIPT];
    const child = spawnOwned(program, args, { cwd: '/', env: {}, stdio: ['ignore', 'ignore', 'pipe', 'ipc'] });
    const watched = new WatchedChild(child);
    const failed = watched.ended.then(() => Promise.reject(new Error(watched.complaint || `it ${watched.exit}`)));
    failed.catch(ignore);
    child.on('message', ({ id }: { id: number }, handle) => this.#waiting.get(id)?.(handle));
    return { child, failed };
  }
}

export const ignore = (): void => {};
