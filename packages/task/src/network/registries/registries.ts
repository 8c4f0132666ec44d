import type { IncomingMessage } from 'node:http';
import { dirname, join } from 'node:path';
import { unescape as decoded } from 'node:querystring';
import { text } from 'node:stream/consumers';
import { messageOf } from '@tongs/foundation';
import { canonicalHost } from '@tongs/foundation/connections';
import { domainOf, type HttpRequest } from '@tongs/foundation/http';
import type { LoginFile } from '../../sandbox/stand-ins.ts';
import { type Address, ignore } from '../door.ts';
import { INQUIRIES, type Inquiry, inquire } from './defaults.ts';
import { type ConfigFile, projectFiles, readUsersFile, type UserSetup } from './files.ts';
import { basic, type Route, readSettings, TOOLS, type Tool } from './settings.ts';

export interface Registry {
  tool: Tool;
  /** Without its login. */
  url: URL;
  route: Route;
  /** Another registry named it, and the user's settings do not. */
  unnamed?: boolean;
}

interface Login extends Address {
  path: string;
  authorization: string;
}

const INDEX_MS = 15_000;

/** Where repository managers hand out a login to whoever shows one. */
const GIVES_LOGINS = /\/(?:api\/(?:npm\/(?:[^/]+\/)?auth|security)|-\/npm\/v1\/tokens|jwt\/auth|v2\/token)\//i;

export const addressOf = (url: URL): Address => ({
  host: canonicalHost(domainOf(url)),
  port: Number(url.port || (url.protocol === 'https:' ? 443 : 80)),
});

const isAt = (url: URL, { host, port }: Address): boolean =>
  addressOf(url).host === host && addressOf(url).port === port;

/** The registries that the user's own tools are set to use, and the user's logins there. */
export class Registries {
  readonly #setup: UserSetup;
  readonly #files: ConfigFile[];
  readonly #known: Registry[] = [];
  #logins: Login[] = [];
  readonly #routes = new Map<Tool, Route>();
  /** The tools that still use their own default, which no file names. */
  readonly #inquiries = new Map<Inquiry, Promise<void> | undefined>();
  readonly #indexes = new Map<Registry, Promise<void>>();
  #ofProject: { key: string; registries: Promise<Registries[]> } | undefined;
  #projects: Registries[] = [];
  /** Set by whoever may connect. */
  fetch: ((url: URL, registry: Registry, request: HttpRequest) => Promise<IncomingMessage>) | undefined;

  static async read(files: ConfigFile[], setup: UserSetup): Promise<Registries> {
    const registries = new Registries(files, setup);
    for (const tool of TOOLS) {
      await registries.#read(tool).catch((error) => {
        // A parser's message goes on to quote the file, which may hold a token.
        setup.warn(`Your settings for ${tool} name no registry: ${messageOf(error).split('\n')[0]}`);
      });
    }
    return registries;
  }

  private constructor(files: ConfigFile[], setup: UserSetup) {
    this.#files = files;
    this.#setup = setup;
  }

  /** Takes the logins from the project's files. Those name no registry, and get none of the user's variables or logins. */
  async followProject(files: LoginFile[]): Promise<void> {
    const key = JSON.stringify(files);
    const setup = { ...this.#setup, env: {}, isWritable: () => true };
    const folders = [...new Set(files.map(({ path }) => dirname(path)))];
    const read = async (folder: string): Promise<Registries> => {
      const own = files.filter(({ path }) => dirname(path) === folder);
      const now = await Registries.read(projectFiles(own), setup);
      const first = await Registries.read(projectFiles(own.map(({ path, first: text }) => ({ path, text }))), setup);
      // An edit can change the host beside a masked login, which must not follow.
      now.#logins = now.#logins.filter((login) =>
        first.#logins.some((old) => old.host === login.host && old.port === login.port),
      );
      return now;
    };
    if (this.#ofProject?.key !== key) this.#ofProject = { key, registries: Promise.all(folders.map(read)) };
    this.#projects = await this.#ofProject.registries;
  }

  hasProjectLoginAt({ host, port }: Address): boolean {
    const logins = this.#projects.flatMap((project) => project.#logins);
    return logins.some((login) => login.host === host && (login.port ? login.port === port : [80, 443].includes(port)));
  }

  projectLoginFor(url: URL): string | undefined {
    const isPlain = this.knownAt(addressOf(url))?.url.protocol === 'http:';
    const sent = isPlain ? new URL(url.href.replace(/^http:/, 'https:')) : url;
    return this.#projects.map((project) => project.loginFor(sent)).find(Boolean);
  }

  /** The one at this address, among those that are known without running a program. */
  knownAt(address: Address): Registry | undefined {
    const found = this.#known.filter(({ url }) => isAt(url, address));
    // Tools often share a host, whose certificate only one of them is told about.
    return found.find(({ route }) => route.ca) ?? found[0];
  }

  /** Asks the package managers if need be: first the one that `client`, a `User-Agent`, names. */
  async at(address: Address, client = ''): Promise<Registry | undefined> {
    const all = [...this.#inquiries.keys()].filter(({ onlyFor }) => onlyFor?.test(client) ?? true);
    for (const batch of [all.filter(({ tool }) => client.toLowerCase().includes(tool)), all]) {
      if (!this.knownAt(address)) await this.#ask(batch);
      if (!this.knownAt(address) && client.startsWith('cargo')) await this.#findCrates();
    }
    return this.knownAt(address);
  }

  hasLoginAt({ host }: Address): boolean {
    return this.#logins.some((login) => login.host === host && (host !== 'localhost' || !login.port));
  }

  async list(): Promise<Registry[]> {
    await this.#ask([...this.#inquiries.keys()]);
    return TOOLS.flatMap((tool) => this.#known.filter((registry) => registry.tool === tool));
  }

  /** The user's login for a URL. It travels in the clear only to a registry that the user named with `http:`. */
  loginFor(url: URL): string | undefined {
    if (
      url.protocol !== 'https:' &&
      !this.#known.some((registry) => registry.url.protocol === url.protocol && isAt(registry.url, addressOf(url)))
    )
      return undefined;
    const { host, port } = addressOf(url);
    // A server may take an encoded slash for a real one, and so leave the prefix.
    const path = `${new URL(url.pathname.replace(/%2f|%5c/gi, '/').replace(/^\/+/, '/'), url).pathname}/`;
    if (GIVES_LOGINS.test(decoded(path))) return undefined;
    return this.#logins
      .filter(
        (login) => login.host === host && (login.port ? login.port === port : !url.port) && path.startsWith(login.path),
      )
      .sort((a, b) => b.path.length - a.path.length)[0]?.authorization;
  }

  async #read(tool: Tool): Promise<void> {
    const { urls, replacesDefault, logins = [], route = {} } = await readSettings(tool, this.#files, this.#setup.env);
    this.#routes.set(tool, route);
    for (const { prefix, authorization } of logins) this.#addLogin(prefix, authorization);
    for (const url of urls
      .flat()
      .join(' ')
      .match(/https?:\/\/[^\s,|"']+/gi) ?? [])
      this.#add(tool, url);
    for (const inquiry of INQUIRIES)
      if (inquiry.tool === tool && !replacesDefault) this.#inquiries.set(inquiry, undefined);
  }

  async #ask(inquiries: Inquiry[]): Promise<void> {
    const settings = this.#files.map(({ text }) => text).join();
    const ask = async (inquiry: Inquiry): Promise<void> => {
      for (const url of await inquire(inquiry, this.#setup, settings)) this.#add(inquiry.tool, url);
    };
    for (const inquiry of inquiries) this.#inquiries.set(inquiry, this.#inquiries.get(inquiry) ?? ask(inquiry));
    await Promise.all(inquiries.map((inquiry) => this.#inquiries.get(inquiry)));
  }

  /** Cargo has no setting for the host of the crates. It reads that from the index, and so does this. */
  async #findCrates(): Promise<void> {
    const read = async (index: Registry): Promise<void> => {
      const url = new URL(`${index.url.href.replace(/\/$/, '')}/config.json`);
      const authorization = this.loginFor(url);
      const request = { headers: authorization ? { authorization } : {}, signal: AbortSignal.timeout(INDEX_MS) };
      const answer = await this.fetch?.(url, index, request);
      const crates = answer && new URL(JSON.parse(await text(answer)).dl.replace(/\{.*/, ''));
      if (crates?.protocol === 'https:') this.#known.push({ ...index, url: crates, unnamed: true });
    };
    const indexes = this.#known.filter(({ tool, unnamed }) => tool === 'cargo' && !unnamed);
    for (const index of indexes) this.#indexes.set(index, this.#indexes.get(index) ?? read(index).catch(ignore));
    await Promise.all(this.#indexes.values());
  }

  #add(tool: Tool, written: string): void {
    if (!URL.canParse(written)) return;
    const url = new URL(written);
    const fromNetrc = ['pip', 'uv', 'go'].includes(tool) ? this.#netrcLogin(url.hostname) : undefined;
    const authorization = url.username ? basic(decoded(url.username), decoded(url.password)) : fromNetrc;
    if (authorization) this.#addLogin(url.origin, authorization);
    Object.assign(url, { username: '', password: '' });
    if (this.#known.some((other) => other.tool === tool && other.url.href === url.href)) return;
    this.#known.push({ tool, url, route: this.#routes.get(tool) ?? {} });
  }

  #addLogin(prefix: string, authorization: string): void {
    const written = prefix.replace(/^\/\//, 'https://');
    if (!URL.canParse(written)) return;
    const url = new URL(written);
    this.#logins.push({
      host: addressOf(url).host,
      port: Number(url.port),
      path: url.pathname.replace(/\/?$/, '/'),
      authorization,
    });
  }

  #netrcLogin(host: string): string | undefined {
    const { env, userHome } = this.#setup;
    const entries = (readUsersFile(env.NETRC || join(userHome, '.netrc'), this.#setup) ?? '').split(
      /(?:^|\s)(?=machine\s|default\s)/,
    );
    const field = (entry: string, name: string) => new RegExp(`(?:^|\\s)${name}\\s+"?([^\\s"]+)`).exec(entry)?.[1];
    const entry = entries.find((each) => field(each, 'machine')?.toLowerCase() === host);
    return entry && basic(field(entry, 'login'), field(entry, 'password'));
  }
}
