import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join, relative } from 'node:path';
import { isInside, realPath } from '@tongs/foundation/paths';
import type { Bind } from '../sandbox/part.ts';
import type { KeyAndCertificate } from './certificates.ts';
import type { Address } from './door.ts';
import { resolverFiles } from './names.ts';
import { cleaned, cleanedVariables } from './registries/cleaning.ts';
import { type ConfigFile, configFiles, type UserSetup } from './registries/files.ts';
import { BUNDLE_VARIABLES, javaTrustStore, readCertificates, systemBundle, usersCertificates } from './trust.ts';

const PROXY_VARIABLES = ['http_proxy', 'https_proxy', 'all_proxy'];
const OWN_HOSTS = ['localhost', '127.0.0.1', '::1', '0.0.0.0', '.localhost'];
const STORE_PASSWORD = 'changeit';
const ON_LOOPBACK = /https?:\/\/(?:[^\s/]*@)?(?:localhost|127\.0\.0\.1|\[::1\]):(\d+)/gi;
const NAMES_REGISTRY = /registry|registries|index|goproxy/i;

/** The sandbox puts these folders back at their usual places in its own home. */
const USUAL_PLACES = { CARGO_HOME: '.cargo', XDG_CONFIG_HOME: '.config' };

export interface Route {
  proxy: Address & { password?: string };
  /** Whether commands have a loopback of their own, which needs no proxy. */
  ownLoopback: boolean;
  /** Whether a connection may bypass the sandbox's authority, so that npm needs the user's certificates too. */
  tunnels: boolean;
  /** Node 20 starts 30 ms later if it has to trust another authority. */
  forNode: boolean;
}

/** The files and variables that lead a command's tools to the proxy, and keep the user's logins from them. */
export class Outfit {
  readonly files: ConfigFile[];
  /** The package managers' settings without their secrets, which even a command with no network gets. */
  readonly settings: { binds: Bind[]; env: NodeJS.ProcessEnv };
  readonly #setup: UserSetup;
  readonly #folder: string;
  #count = 0;

  constructor(setup: UserSetup, scratch: string, mounts: boolean) {
    const { env, userHome } = setup;
    this.#setup = setup;
    this.#folder = join(scratch, 'network');
    mkdirSync(this.#folder, { recursive: true });
    this.files = configFiles(setup);
    this.settings = { binds: [], env: cleanedVariables(env, this.files) };
    for (const file of this.files) {
      const source = this.#write(`settings-${++this.#count}`, cleaned(file));
      const usual = Object.entries(USUAL_PLACES).flatMap(([variable, name]) => {
        const moved = env[variable];
        return moved && isInside(file.path, moved) ? join(userHome, name, relative(moved, file.path)) : [];
      });
      const inHome = [env.HOME ?? userHome, userHome].find((home) => isInside(file.path, home));
      const place = inHome ? join(userHome, relative(inHome, file.path)) : realPath(file.path);
      for (const path of new Set([place, ...usual])) this.settings.binds.push({ source, path });
      if (!mounts && file.variable) this.settings.env[file.variable] = source;
    }
  }

  /** The ports of this machine that the settings name, found without a parser. */
  get registryPorts(): number[] {
    const variables = Object.entries(this.#setup.env).filter(([name]) => NAMES_REGISTRY.test(name));
    const texts = [...this.files.map(cleaned), ...variables.map(([, value]) => value)];
    return [...new Set([...texts.join('\n').matchAll(ON_LOOPBACK)].map(([, port]) => Number(port)))];
  }

  /** Writes what `variables` points to. */
  prepareTrust({ cert }: KeyAndCertificate): [Bind, ...Bind[]] {
    const { env } = this.#setup;
    const all = [cert, ...usersCertificates(env)];
    const extra = [cert, ...readCertificates([env.NODE_EXTRA_CA_CERTS])];
    const folder = join(this.#folder, 'trust');
    mkdirSync(folder, { recursive: true });
    const source = this.#write('trust/all.pem', `${all.join('\n')}\n`);
    this.#write('trust/extra.pem', `${extra.join('\n')}\n`);
    this.#write('trust/java.jks', javaTrustStore(all, STORE_PASSWORD));
    if (process.platform !== 'linux') return [{ source: folder, path: folder }];
    const system = systemBundle();
    return [
      // Below /tmp, the mount point would show among the command's temporary files.
      { source: folder, path: '/run/tongs' },
      // Some programs, such as wget, read no variable.
      ...(system ? [{ source, path: realPath(system) }] : []),
    ];
  }

  resolver(): Bind[] {
    return Object.entries(resolverFiles())
      .filter(([path]) => existsSync(path))
      .map(([path, text]) => ({ path: realPath(path), source: this.#write(`resolver-${++this.#count}`, text) }));
  }

  variables(trust: string, { proxy, ownLoopback, tunnels, forNode }: Route): NodeJS.ProcessEnv {
    const { env } = this.#setup;
    const { host, port, password } = proxy;
    const url = `http://${password ? `tongs:${password}@` : ''}${host}:${port}`;
    const direct = ownLoopback ? [...OWN_HOSTS, hostname()] : [];
    const [all, extra] = [join(trust, 'all.pem'), join(trust, 'extra.pem')];
    const java = [
      ...['http', 'https'].flatMap((scheme) => [
        `${scheme}.proxyHost=${host}`,
        `${scheme}.proxyPort=${port}`,
        ...(password ? [`${scheme}.proxyUser=tongs`, `${scheme}.proxyPassword=${password}`] : []),
      ]),
      'aether.connector.http.useSystemProperties=true',
      `javax.net.ssl.trustStore=${join(trust, 'java.jks')}`,
      'javax.net.ssl.trustStoreType=JKS',
      `javax.net.ssl.trustStorePassword=${STORE_PASSWORD}`,
    ].map((property) => `-D${property}`);
    const each = (names: string[], value: (name: string) => string) =>
      Object.fromEntries(names.map((name) => [name, value(name)]));
    const bothCases = (names: string[]): string[] => names.flatMap((name) => [name, name.toUpperCase()]);
    return {
      ...each(bothCases(PROXY_VARIABLES), () => url),
      ...each(bothCases(['no_proxy']), () => direct.join()),
      ...each(BUNDLE_VARIABLES, () => all),
      ...each(['npm_config_cafile', 'pnpm_config_cafile'], () => (tunnels ? all : extra)),
      // With JAVA_TOOL_OPTIONS, every Java program would print a line about it.
      ...each(['MAVEN_OPTS', 'GRADLE_OPTS', 'SBT_OPTS'], (name) => [withoutRoute(env[name]), ...java].join(' ').trim()),
      ...((forNode || env.NODE_EXTRA_CA_CERTS) && { NODE_EXTRA_CA_CERTS: extra }),
      // An install would send the list of packages.
      npm_config_audit: 'false',
    };
  }

  #write(name: string, content: string | Buffer): string {
    const path = join(this.#folder, name);
    writeFileSync(path, content);
    return path;
  }
}

const withoutRoute = (options = ''): string =>
  options.replace(/-D(?:https?\.proxy|javax\.net\.ssl\.trustStore)\S*/g, '');
