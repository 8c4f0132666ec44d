import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net';
import { type CommandSpec, messageOf } from '@tongs/foundation';
import { portsAllowedAt } from '@tongs/foundation/connections';
import { orAbort } from '@tongs/foundation/waiting';
import type { Addition, Bind, Enclosure, SandboxPart } from '../sandbox/part.ts';
import type { Policy } from '../sandbox/policy.ts';
import type { KeyAndCertificate } from './certificates.ts';
import { type Address, Door, ignore, SERVICE_PORTS } from './door.ts';
import { NameServer } from './names.ts';
import type { NetworkOptions } from './options.ts';
import { Outfit, type Route } from './outfit.ts';
import { Ports } from './ports.ts';
import type { NetworkProxy } from './proxy.ts';
import { loadRegistries } from './registries/list.ts';
import { loadAuthority } from './trust.ts';
import { Visitor } from './visitor.ts';

const MAX_HOSTS = 12;
const WEB_PORTS = [80, 443];
const NODE_MAY_DOWNLOAD =
  /\b(?:npx|pnpx|bunx?|yarn|corepack|p?npm +(?:i|ci|install|add|up\w*|create|init|dlx|exec|rebuild))\b|https:/;

interface Ready {
  authority: KeyAndCertificate;
  /** The folder of certificates comes first. */
  trust: [Bind, ...Bind[]];
  /** Absent on macOS, where commands share the machine's loopback. */
  inside?: { server: Server; port: number; ports: Ports; names: NameServer; resolver: Bind[] };
}

/** The sandbox's network. Until a command connects, it is only a few listening sockets. */
export class Network implements SandboxPart {
  readonly #enclosure: Enclosure;
  readonly #options: NetworkOptions;
  readonly #outfit: Outfit;
  readonly #door: Door | undefined;
  /** The running commands, oldest first, by the loopback address at which each finds the proxy. */
  readonly #visitors = new Map<string, Visitor>();
  readonly #lacksNodeTrust = new WeakSet<Visitor>();
  /** The names that were looked up, and to which no connection has come. */
  readonly #lookedUp = new Map<string, Visitor>();
  #ready: Promise<Ready> | undefined;
  #proxy: Promise<NetworkProxy> | undefined;
  #count = 0;
  #wasDistrusted = false;

  constructor(enclosure: Enclosure, options: NetworkOptions) {
    this.#enclosure = enclosure;
    this.#options = options;
    this.#door = enclosure.enter && new Door(enclosure.enter);
    this.#outfit = new Outfit(options, enclosure.folder, !!this.#door);
    if (options.expected) this.#getReady().catch(ignore);
  }

  begin({ readOnly }: CommandSpec): void {
    if (!readOnly) this.#getReady().catch(ignore);
  }

  async prepare(spec: CommandSpec, policy: Policy, signal: AbortSignal): Promise<Addition> {
    const { env, binds } = this.#outfit.settings;
    // The person may have let it read the real file.
    const settings = { env, binds: binds.filter(({ path }) => !policy.readable.includes(path)) };
    if (spec.readOnly) return settings;
    const ready = await orAbort(this.#getReady(), signal).catch((error) => {
      signal.throwIfAborted();
      spec.onNotice?.(`The sandbox has no network: ${messageOf(error)}`);
    });
    if (!ready) return settings;

    const { trust, inside } = ready;
    const visitor = new Visitor(spec, this.#options.main);
    const host = `127.1.${(++this.#count >> 7) & 0xff}.${(this.#count & 0x7f) + 1}`;
    const own = inside ? undefined : await this.#listenFor(visitor);
    this.#visitors.set(host, visitor);
    await inside?.ports.enter(visitor);

    const allowing = this.#options.rules().filter(({ effect }) => effect === 'allow');
    const route: Route = {
      proxy: own?.address ?? { host, port: inside?.port ?? 0 },
      ownLoopback: !!inside,
      tunnels: allowing.some(({ tool }) => tool === 'network'),
      forNode:
        this.#wasDistrusted ||
        NODE_MAY_DOWNLOAD.test(spec.command) ||
        allowing.some(({ tool, pattern }) => tool === 'web_fetch' && pattern),
    };
    const variables = this.#outfit.variables(trust[0].path, route);
    if (!variables.NODE_EXTRA_CA_CERTS) this.#lacksNodeTrust.add(visitor);
    return {
      env: { ...settings.env, ...variables },
      binds: [...settings.binds, ...trust, ...(inside?.resolver ?? [])],
      ports: [route.proxy.port, ...portsAllowedAt('localhost', allowing).filter((port) => port !== undefined)],
      output: (chunk) => inside?.ports.hear(visitor, chunk),
      exited: () => this.#review(visitor),
      ended: async () => {
        visitor.end();
        own?.server.close();
        this.#visitors.delete(host);
        this.#takeLookUps(visitor);
        if (!this.#visitors.size) inside?.names.rest();
        await inside?.ports.leave(visitor);
      },
    };
  }

  async published(port: number): Promise<number | undefined> {
    return (await this.#ready?.catch(ignore))?.inside?.ports.published(port);
  }

  async close(): Promise<void> {
    const { inside } = (await this.#ready?.catch(ignore)) ?? {};
    inside?.server.close();
    inside?.names.close();
    await inside?.ports.close();
    (await this.#proxy?.catch(ignore))?.close();
    this.#door?.close();
  }

  #getReady(): Promise<Ready> {
    const open = async (): Promise<Ready> => {
      const trusting = loadAuthority(this.#options.home).then((authority) => ({
        authority,
        trust: this.#outfit.prepareTrust(authority),
      }));
      const [inside, trust] = await Promise.all([this.#door && this.#listenInside(this.#door), trusting]);
      return { inside, ...trust };
    };
    this.#ready ??= open().catch((error) => {
      this.#ready = undefined;
      throw error;
    });
    return this.#ready;
  }

  async #listenInside(door: Door): Promise<Ready['inside']> {
    const names = new NameServer(door, {
      portsFor: (name) => this.#portsFor(name),
      onConnection: (socket, address) => void this.#intercept(socket, address),
    });
    let port = 0;
    const ports = new Ports({
      ...this.#options,
      door,
      pid: this.#enclosure.pid ?? 0,
      proxyPort: () => port,
      ofRegistries: this.#outfit.registryPorts,
      onConnection: (socket, address) => this.#intercept(socket, address),
    });
    const [server, resolves] = await Promise.all([
      door.listen({ host: '0.0.0.0', port: 0 }, (socket) => {
        const visitor = this.#visitors.get(socket.localAddress ?? '') ?? this.#newest();
        void this.#withProxy(socket, visitor, (proxy, caller) => proxy.accept(socket, { visitor: caller }));
      }),
      names.start(),
      ports.followHost(),
    ]);
    // Most conversations need its helper no more, and get that memory back at once.
    door.close();
    if (!server) throw new Error('its proxy could not listen.');
    ({ port } = server.address() as AddressInfo);
    return { server, port, ports, names, resolver: resolves ? this.#outfit.resolver() : [] };
  }

  /** On a loopback that other users share, the proxy needs a password. */
  async #listenFor(visitor: Visitor): Promise<{ server: Server; address: Route['proxy'] }> {
    const password = randomUUID();
    const server = createServer({ allowHalfOpen: true }, (socket) =>
      this.#withProxy(socket, visitor, (proxy) => proxy.accept(socket, { visitor, password })),
    );
    await once(server.listen(0, '127.0.0.1').unref(), 'listening');
    return { server, address: { host: '127.0.0.1', port: (server.address() as AddressInfo).port, password } };
  }

  /** A connection that passes the proxy by does not say whose it is. */
  #newest(): Visitor | undefined {
    return [...this.#visitors.values()].at(-1);
  }

  #portsFor(name: string): number[] {
    const visitor = this.#newest();
    if (!visitor) return [];
    if (name.includes('.')) this.#lookedUp.set(name, visitor);
    const ruled = portsAllowedAt(name, this.#options.rules()).flatMap((port) => port ?? SERVICE_PORTS);
    const afterName = [visitor.spec.command, ...Object.values(this.#options.env)]
      .join(' ')
      .toLowerCase()
      .split(`${name}:`)
      .slice(1);
    const written = afterName.map((text) => Number.parseInt(text, 10)).filter((port) => port > 0 && port < 65_536);
    return [...new Set([...WEB_PORTS, ...ruled, ...written])];
  }

  async #intercept(socket: Socket, address: Address): Promise<boolean> {
    this.#lookedUp.delete(address.host);
    // Of the programs that speak HTTPS and ignore the proxy, nearly all are Node's.
    const passed = await this.#withProxy(socket, this.#newest(), (proxy, visitor) =>
      proxy.intercept(socket, visitor, address, this.#lacksNodeTrust.has(visitor)),
    );
    return passed ?? true;
  }

  async #withProxy<Result>(
    socket: Socket,
    visitor: Visitor | undefined,
    use: (proxy: NetworkProxy, visitor: Visitor) => Result,
  ): Promise<Awaited<Result> | undefined> {
    socket.on('error', ignore);
    if (!visitor) return void socket.destroy();
    this.#proxy ??= this.#startProxy();
    return visitor.attend(
      this.#proxy
        .then((proxy) => proxy.catchUp())
        .then((proxy) => use(proxy, visitor) as Awaited<Result>)
        .catch((error) => {
          visitor.tell(`The sandbox's proxy failed: ${messageOf(error)}`);
          return void socket.destroy();
        }),
    );
  }

  async #startProxy(): Promise<NetworkProxy> {
    const [{ NetworkProxy }, registries, { authority }] = await Promise.all([
      import('./proxy.ts'),
      loadRegistries(this.#options, this.#outfit.files),
      this.#getReady(),
    ]);
    return new NetworkProxy({ options: this.#options, registries, authority });
  }

  /** Tells of what failed without a verdict. */
  async #review(visitor: Visitor): Promise<void> {
    await visitor.settled();
    if (visitor.handshakes.size && (await this.#proxy)?.review(visitor)) this.#wasDistrusted = true;
    const hosts = [...visitor.keptFromBrowser].slice(0, MAX_HOSTS).join(', ');
    if (hosts)
      visitor.tell(this.#options.text('reminders/network-browser', { hosts, attended: visitor.scope.attended }));
    for (const name of this.#takeLookUps(visitor)) visitor.tell(this.#options.text('reminders/network-name', { name }));
  }

  #takeLookUps(visitor: Visitor): string[] {
    const names = [...this.#lookedUp].flatMap(([name, asker]) => (asker === visitor ? name : []));
    for (const name of names) this.#lookedUp.delete(name);
    return names;
  }
}
