import { setTimeout as sleep } from 'node:timers/promises';
import type { Client, RequestOptions } from '@modelcontextprotocol/client';
import { type Ask, type Status, UserError } from '@tongs/foundation';
import { DiskCache } from '@tongs/foundation/cache';
import { HttpClient } from '@tongs/foundation/http';
import { orAbort } from '@tongs/foundation/waiting';
import type { LocalConfig, ServerEntry } from '../mcp-config/index.ts';
import type { Catalog } from './catalog.ts';
import type { Connection, ConnectionParts } from './connection.ts';
import { Credentials } from './credentials.ts';
import { type Challenge, rootCause, SessionExpired, SignInNeeded } from './errors.ts';
import type { Remote } from './oauth.ts';
import { ServerProcess } from './process.ts';

const CONNECT_MS = 30_000;
const SILENCE_MS = 10 * 60_000;

export type ServerStatus = NonNullable<Status['mcpServers']>[number]['status'];

export interface ServerParts {
  home: string;
  childEnv: NodeJS.ProcessEnv;
  ask?: Ask;
  /** A failure may quote the server's stderr. */
  mask(text: string): string;
  /** The status or the catalog has changed. */
  onChange?(server: McpServer): void;
}

/** A configured server across its connections. One that has failed is tried again when it is next needed. */
export class McpServer {
  readonly entry: ServerEntry;
  readonly #http: HttpClient;
  status: ServerStatus = 'pending';
  /** What is wrong, and the cure. */
  problem: string | undefined;
  /** From the last run until the server has answered. */
  catalog: Catalog | undefined;
  readonly #parts: ServerParts;
  readonly #cache: DiskCache<Catalog>;
  readonly #cacheKey: string;
  #attempt = new AbortController();
  #settled: Promise<void> = Promise.resolve();
  #connection: Connection | undefined;
  #process: ServerProcess | undefined;
  #challenge: Challenge = {};
  #leaving: Promise<unknown> = Promise.resolve();
  #closed = false;

  constructor(entry: ServerEntry, parts: ServerParts) {
    this.entry = entry;
    this.#parts = parts;
    this.#http = new HttpClient(parts.childEnv);
    this.#cache = new DiskCache(parts.home, 'mcp');
    this.#cacheKey = JSON.stringify([1, entry.config]);
    this.catalog = 'exchange' in entry.config ? undefined : this.#cache.get(this.#cacheKey);
  }

  /** A local server starts at once. Loading the client blocks this thread, so `delayMs` can put that off. */
  connect(delayMs = 0): void {
    if (this.#closed) return;
    void this.#disconnect();
    const attempt = new AbortController();
    this.#attempt = attempt;
    this.#report('pending');
    const timeoutMs = Number(this.#parts.childEnv.MCP_TIMEOUT) || CONNECT_MS;
    const late = new Error(`it did not answer within ${timeoutMs / 1000} s (MCP_TIMEOUT sets the limit, in ms)`);
    const timer = setTimeout(() => attempt.abort(late), timeoutMs);
    this.#settled = orAbort(this.#open(attempt.signal, delayMs, timeoutMs), attempt.signal)
      .then(
        (connection) => {
          this.#connection = connection;
          this.#report('connected');
        },
        (error) => {
          if (this.#attempt === attempt && !this.#closed) this.#fail(error);
        },
      )
      .finally(() => clearTimeout(timer));
  }

  /** Waits until the server is no longer pending. */
  async settled(signal?: AbortSignal): Promise<void> {
    while (this.status === 'pending' && !this.#closed) await orAbort(this.#settled, signal);
  }

  async request<Result>(
    send: (client: Client, options: RequestOptions) => Promise<Result>,
    signal: AbortSignal,
    mayRepeat = true,
  ): Promise<Result> {
    if (this.status !== 'pending' && !this.#connection) this.connect();
    await this.settled(signal);
    const connection = this.#connection;
    if (!connection) throw new UserError(this.problem);
    const timeout = Number(this.#parts.childEnv.MCP_TOOL_TIMEOUT) || SILENCE_MS;
    try {
      return await connection.request((client) => send(client, { signal, timeout, resetTimeoutOnProgress: true }));
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof SessionExpired && mayRepeat) {
        if (this.#connection === connection) this.connect();
        return this.request(send, signal, false);
      }
      if (error instanceof SignInNeeded) this.#fail(error);
      const lost = this.#connection !== connection && this.problem;
      throw new UserError(lost || `The MCP server "${this.entry.name}" failed: ${rootCause(error)}.`);
    }
  }

  async signIn(show: (url: string) => void, signal: AbortSignal): Promise<void> {
    const remote = this.#remote();
    // Its refusal names the scope and the authorization server.
    if (!this.#connection && this.status !== 'needs-auth') this.connect();
    await this.settled(signal);
    try {
      const { signIn } = await import('./oauth.ts');
      await signIn(remote, this.#challenge, { env: this.#parts.childEnv, show, signal });
    } catch (error) {
      signal.throwIfAborted();
      throw new UserError(`The sign-in to "${this.entry.name}" failed: ${rootCause(error)}.`);
    }
    this.connect();
    await this.settled(signal);
  }

  signOut(): void {
    this.#remote().credentials.forget();
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#disconnect();
    this.#http.close();
  }

  async #open(signal: AbortSignal, delayMs: number, timeoutMs: number): Promise<Connection> {
    const { name, config } = this.entry;
    const parts: ConnectionParts = {
      name,
      ask: this.#parts.ask,
      signal,
      timeoutMs,
      onCatalog: (catalog) => this.#learn(catalog),
      onLost: () => this.#fail(new Error('the connection was lost')),
    };
    const load = async () => {
      await sleep(delayMs, undefined, { signal });
      return (await import('./connection.ts')).Connection;
    };
    if ('url' in config) return (await load()).toAddress(this.#remote(), parts);
    if ('exchange' in config) return (await load()).toRelay(config, parts);
    const first = this.#spawn(config);
    const connection = await Promise.race([load(), first.ended]);
    if (!connection) throw new Error(first.fate);
    return connection.toProcess(first, () => this.#spawn(config), parts);
  }

  #spawn(config: LocalConfig): ServerProcess {
    this.#process = new ServerProcess(config, this.#parts.childEnv);
    return this.#process;
  }

  #remote(): Remote {
    const { name, config } = this.entry;
    if (!('url' in config)) throw new UserError(`The MCP server "${name}" is a local command, so it has no sign-in.`);
    return { config, credentials: new Credentials(this.#parts.home, config.url), http: this.#http };
  }

  #learn(catalog: Catalog): void {
    if (JSON.stringify(catalog) === JSON.stringify(this.catalog)) return;
    this.catalog = catalog;
    if (!('exchange' in this.entry.config)) this.#cache.set(this.#cacheKey, catalog);
    this.#parts.onChange?.(this);
  }

  #fail(error: unknown): void {
    const { name } = this.entry;
    const cause = this.#process?.fate ?? rootCause(error);
    void this.#disconnect();
    if (error instanceof SignInNeeded) this.#askForSignIn(error.challenge);
    else this.#report('failed', `The MCP server "${name}" failed: ${cause}.`);
  }

  #askForSignIn(challenge: Challenge): void {
    const { name } = this.entry;
    this.#challenge = challenge;
    const { credentials } = this.#remote();
    const { scope, tokens } = credentials.read();
    // The sign-in that adds the scope may run in another process.
    if (tokens && challenge.scope) {
      credentials.update({
        scope: [...new Set(`${scope ?? ''} ${challenge.scope}`.trim().split(' '))].join(' '),
      });
    }
    const cure = `Run \`/mcp login ${name}\`, or \`tongs mcp login ${name}\` in a shell.`;
    this.#report('needs-auth', `The MCP server "${name}" needs a sign-in. ${cure}`);
  }

  #report(status: ServerStatus, problem?: string): void {
    this.status = status;
    this.problem = problem && this.#parts.mask(problem);
    this.#parts.onChange?.(this);
  }

  async #disconnect(): Promise<void> {
    this.#attempt.abort();
    const process = this.#process;
    const goodbye = Promise.resolve(this.#connection?.close()).finally(() => process?.kill());
    this.#leaving = Promise.allSettled([this.#leaving, goodbye]);
    this.#connection = undefined;
    this.#process = undefined;
    await this.#leaving;
  }
}
