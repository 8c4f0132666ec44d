import type { Socket } from 'node:net';
import { portsAllowedAt } from '@tongs/foundation/connections';
import { type Address, type Door, ignore, SERVICE_PORTS } from './door.ts';
import { HostPorts } from './host-ports.ts';
import { Listeners } from './listeners.ts';
import { NAMES_OWN } from './names.ts';
import type { NetworkOptions } from './options.ts';
import { OwnServers, type Published } from './own-servers.ts';
import type { Visitor } from './visitor.ts';

const LOOK_MS = 200;
/** A test's own server is gone by then, and is not worth a word. */
const LASTING_MS = 1500;
/** How long a background command gets to take a port that the host uses too. */
const STARTING_MS = 30_000;
const MAX_ANNOUNCED = 3;
const IN_USE = /EADDRINUSE|already in use|(?:is|already) (?:in use|being used|running on port)/i;
const REFUSED = /ECONNREFUSED|refused|(?:could not|couldn't|failed to) connect/i;

interface PortsParts extends Pick<NetworkOptions, 'rules' | 'text'> {
  door: Door;
  /** A process in the commands' network namespace. */
  pid: number;
  proxyPort(): number;
  /** The host's ports at which the user's registries listen. */
  ofRegistries: number[];
  /** Resolves to whether it was not refused. */
  onConnection(socket: Socket, address: Address): Promise<boolean>;
}

/** Ports in both directions: the host's inside the sandbox, and the sandbox's on the host. */
export class Ports {
  readonly #parts: PortsParts;
  readonly #hostPorts: HostPorts;
  readonly #ownServers: OwnServers;
  readonly #listening: Record<'host' | 'inside', Listeners>;
  /** When each running command started, and how many servers were announced for it. */
  readonly #running = new Map<Visitor, { since: number; servers: number }>();
  /** Who has shown to want a port that the host uses. */
  readonly #claims = new Map<number, 'host' | 'inside'>();
  /** Refused since the last command started. With no stand-in there, a further attempt fails as programs expect. */
  readonly #refused = new Set<number>();
  readonly #announced = new WeakSet<Published>();
  #onHost: Address[] = [];
  #timer: NodeJS.Timeout | undefined;
  #looking: Promise<void> = Promise.resolve();
  #looks = 0;
  #requestId: number | undefined;
  #closed = false;

  constructor(parts: PortsParts) {
    this.#parts = parts;
    this.#listening = { host: new Listeners('self'), inside: new Listeners(String(parts.pid)) };
    this.#ownServers = new OwnServers(parts.door);
    this.#hostPorts = new HostPorts(parts.door, async (socket, address) => {
      this.#claims.set(address.port, 'host');
      if (await parts.onConnection(socket, address)) return;
      this.#refused.add(address.port);
      this.#hostPorts.release([address.port]);
    });
  }

  async enter(visitor: Visitor): Promise<void> {
    this.#running.set(visitor, { since: performance.now(), servers: 0 });
    this.#refused.clear();
    this.#timer ??= setInterval(() => this.#look().catch(ignore), LOOK_MS).unref();
    // Listing the host's ports takes milliseconds. Only a request's first command waits: the user may have started a server.
    const { requestId } = visitor.scope;
    const isFirst = requestId !== this.#requestId;
    this.#requestId = requestId;
    const following = this.followHost().catch(ignore);
    await (isFirst ? following : this.#standIn());
  }

  async leave(visitor: Visitor): Promise<void> {
    this.#running.delete(visitor);
    if (!this.#running.size) {
      clearInterval(this.#timer);
      this.#timer = undefined;
    }
    if (this.#ownServers.list().length) await this.#look(true);
  }

  async followHost(): Promise<void> {
    this.#onHost = await this.#listening.host.list();
    await this.#standIn();
  }

  async #standIn(): Promise<void> {
    if (this.#closed) return;
    const { rules, ofRegistries } = this.#parts;
    const ruled = portsAllowedAt('localhost', rules()).filter((port) => port !== undefined);
    const mayBeServer = [...this.#running].some(
      ([{ spec }, { since, servers }]) => spec.takesInput && !servers && performance.now() - since < STARTING_MS,
    );
    const own = this.#ownServers.list().map(({ inside }) => inside);
    await this.#hostPorts.follow(this.#onHost, [...ruled, ...ofRegistries], (port) => {
      if (this.#refused.has(port) || own.includes(port)) return false;
      const claim = this.#claims.get(port);
      return claim ? claim === 'host' : !mayBeServer || SERVICE_PORTS.includes(port);
    });
  }

  /** The kernel tells nobody of a failed bind or connection. So when a command complains of a port, it changes sides. */
  hear(visitor: Visitor, chunk: Buffer): void {
    if (!this.#onHost.length) return;
    const output = chunk.toString('latin1', Math.max(0, chunk.length - 4096));
    const side = IN_USE.test(output) ? 'inside' : REFUSED.test(output) && 'host';
    if (!side) return;
    const held = this.#hostPorts.ports;
    const named = new Set(`${output} ${visitor.spec.command}`.match(/\b\d{2,5}\b/g)?.map(Number));
    const onHost = [...new Set(this.#onHost.map(({ port }) => port))].filter(
      (port) => !this.#hostPorts.isPublished(port),
    );
    for (const port of onHost.filter((each) => named.has(each) && !this.#refused.has(each))) {
      if (held.includes(port) === (side === 'host')) continue;
      const isRuled = portsAllowedAt('localhost', this.#parts.rules()).includes(port);
      if (side === 'inside' && (isRuled || this.#parts.ofRegistries.includes(port))) continue;
      this.#claims.set(port, side);
      this.#standIn().catch(ignore);
      const { attended } = visitor.scope;
      visitor.tell(this.#parts.text('reminders/network-port', { port, isOwn: side === 'inside', attended }));
    }
  }

  /** The host's port that leads to a command's server, which may be known by either number. */
  async published(port: number): Promise<number | undefined> {
    if (this.#running.size) await this.#look(true);
    const all = this.#ownServers.list();
    return (all.find(({ outside }) => outside === port) ?? all.find(({ inside }) => inside === port))?.outside;
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearInterval(this.#timer);
    this.#running.clear();
    this.#hostPorts.close();
    await this.#looking;
    await this.#ownServers.close();
  }

  #look(afresh = false): Promise<void> {
    const look = this.#looking.then(async () => {
      const held = this.#hostPorts.ports;
      this.#looks++;
      const inside = await this.#listening.inside.list(afresh ? `${this.#looks}` : held.join());
      const ofTongs = [...held, ...this.#hostPorts.ports, this.#parts.proxyPort()];
      const servers = inside.filter(({ host, port }) => !ofTongs.includes(port) && !NAMES_OWN.test(host));
      await this.#ownServers.follow(servers, () => this.#listening.host.list());
      for (const server of this.#ownServers.list()) this.#announce(server);
      if (this.#running.size && this.#looks % 5 === 0) await this.followHost();
    });
    this.#looking = look.catch(ignore);
    return look;
  }

  #announce(server: Published): void {
    const { inside, outside, since } = server;
    const candidates = [...this.#running].filter(([, run]) => run.since < since);
    const [visitor, run] =
      candidates.findLast(([{ spec }, { servers }]) => spec.takesInput && !servers) ?? candidates.at(-1) ?? [];
    if (!visitor || !run || this.#announced.has(server)) return;
    if (!visitor.spec.takesInput && performance.now() - since < LASTING_MS) return;
    this.#announced.add(server);
    if (++run.servers > MAX_ANNOUNCED) return;
    const url = `http://localhost:${outside}`;
    const shown = `A sandboxed server listens at ${url}${inside === outside ? '' : `, since port ${inside} is taken`}`;
    visitor.tell(this.#parts.text('reminders/network-server', { url, inside, moved: inside !== outside }), {
      level: 'info',
      text: shown,
    });
  }
}
