// Reads each package manager's settings by its own rules.
import { isRecord } from '@tongs/foundation/files';
import { type ConfigFile, type Format, javaProperty } from './files.ts';

/** How a package manager reaches its registries. Its certificates are the paths of files. */
export interface Route {
  ca?: string;
  /** Whether the system's certificates count beside `ca`. */
  addsCa?: boolean;
  cert?: string;
  key?: string;
  proxy?: string;
  /** The hosts whose certificates the user has it not check, or `*`. */
  unchecked?: string[];
}

export interface ToolSettings {
  /** Any text with the registries' URLs. A login in one counts for its whole host. */
  urls: unknown[];
  /** Whether one of them takes the place of the tool's own registry. */
  replacesDefault: boolean;
  /** Each is the value of `Authorization` for the URLs below `prefix`, whatever their scheme. */
  logins?: { prefix: string; authorization: string }[];
  route?: Route;
}

type Table = Record<string, unknown>;
type Reader = (texts: (format: Format) => string[], env: NodeJS.ProcessEnv) => Promise<ToolSettings>;

const table = (value: unknown): Table => (isRecord(value) ? value : {});
const tables = (value: unknown): Table[] => [value].flat().filter(isRecord);
const text = (value: unknown): string | undefined => (value && typeof value !== 'object' ? String(value) : undefined);
const merged = (layers: unknown[]): Table => Object.assign({}, ...layers);
const hostOf = (url: unknown): string => /\/\/(?:[^/]*@)?([^/]+)/.exec(String(url))?.[1] ?? '';

export const basic = (user: unknown, password: unknown): string =>
  `Basic ${Buffer.from(`${user ?? ''}:${password ?? ''}`).toString('base64')}`;

const login = (prefix: unknown, authorization: unknown) =>
  prefix && authorization ? [{ prefix: String(prefix), authorization: String(authorization) }] : [];

const expanded = (source: string, env: NodeJS.ProcessEnv): string =>
  source.replace(/\$\{(?:env\.)?(\w+)(?:\?|:?-([^}]*))?\}/g, (_, name, fallback = '') => env[name] || fallback);

/** The variables that start with `prefix`, as the settings that they stand for. */
const fromVariables = (env: NodeJS.ProcessEnv, prefix: RegExp): Table =>
  Object.fromEntries(
    Object.entries(env)
      .filter(([name, value]) => value && prefix.test(name))
      .map(([name, value]) => [name.replace(prefix, '').replace(/^[^/]*$/, settingName), value]),
  );

const settingName = (name: string): string => name.toLowerCase().replace(/(?!^)_/g, '-');

const npm: Reader = async (texts, env) => {
  const { default: ini } = await import('ini');
  const yarn = texts('yarnrc').map((source) => ini.parse(source.replace(/^(\S+)[ \t]+/gm, '$1=')));
  const layers = [...texts('npmrc').map((source) => ini.parse(expanded(source, env))), ...yarn];
  const variables = [/^p?npm_config_/i, /^yarn_(?=registry$)/i].map((prefix) => fromVariables(env, prefix));
  const all = merged([...layers, ...variables]);
  const authorization = (scope: string) =>
    (all[`${scope}_authToken`] && `Bearer ${all[`${scope}_authToken`]}`) ||
    (all[`${scope}_auth`] && `Basic ${all[`${scope}_auth`]}`) ||
    (all[`${scope}_password`] && basic(all[`${scope}username`], Buffer.from(`${all[`${scope}_password`]}`, 'base64')));
  const scopes = new Set(Object.keys(all).flatMap((key) => /^\/\/.+:(?=\w+$)/.exec(key) ?? []));
  const ending = (name: string) => text(Object.entries(all).find(([key]) => key.endsWith(`:${name}`))?.[1]);
  return {
    // npm, pnpm and Yarn each read some of these layers.
    urls: [...layers, ...variables].flatMap((layer) =>
      Object.entries(layer).flatMap(([key, url]) => (/^(@.+:)?registry$/.test(key) ? [url] : [])),
    ),
    replacesDefault: !!merged([...layers.slice(0, layers.length - yarn.length), variables[0]]).registry,
    logins: [
      ...[...scopes].flatMap((scope) => login(scope.slice(0, -1), authorization(scope))),
      ...login(all.registry, authorization('')),
    ],
    route: {
      ca: text(all.cafile),
      cert: ending('certfile'),
      key: ending('keyfile'),
      proxy: text(all['https-proxy'] ?? all.proxy),
      unchecked: String(all['strict-ssl']) === 'false' ? ['*'] : [],
    },
  };
};

const yarn: Reader = async (texts, env) => {
  const [source] = texts('yarn');
  const all = source ? table((await import('./yaml.ts')).parse(expanded(source, env))) : {};
  const main = {
    ...all,
    npmRegistryServer: env.YARN_NPM_REGISTRY_SERVER ?? all.npmRegistryServer,
    npmAuthToken: env.YARN_NPM_AUTH_TOKEN ?? all.npmAuthToken,
  };
  const named: Table[] = [main, ...tables(Object.values(table(all.npmScopes)))];
  const others = Object.entries(table(all.npmRegistries)).map(([url, more]) => ({
    ...table(more),
    npmRegistryServer: url,
  }));
  const authorization = ({ npmAuthToken: token, npmAuthIdent: ident }: Table) =>
    token ? `Bearer ${token}` : ident && `Basic ${`${ident}`.includes(':') ? btoa(`${ident}`) : ident}`;
  return {
    urls: named.map((each) => each.npmRegistryServer),
    replacesDefault: !!main.npmRegistryServer,
    logins: [...named, ...others].flatMap((each) => login(each.npmRegistryServer, authorization(each))),
    route: { ca: text(all.httpsCaFilePath ?? all.caFilePath), proxy: text(all.httpsProxy ?? all.httpProxy) },
  };
};

const pip: Reader = async (texts, env) => {
  // Python's dialect goes on in indented lines, and takes a colon too.
  const settings = (source: string) =>
    source.replace(/\n[ \t]+(?=[^\s#;])(?![\w-]+[ \t]*=)/g, ' ').matchAll(/^[ \t]*([\w-]+)[ \t]*[=:](.*)$/gm);
  const written = texts('pip').flatMap((source) => [...settings(source)]);
  const all = merged([
    Object.fromEntries(written.map(([, key = '', value = '']) => [settingName(key), value.trim()])),
    fromVariables(env, /^PIP_/),
  ]);
  const cert = text(all['client-cert']);
  return {
    urls: [all['index-url'], all['extra-index-url'], all['find-links']],
    replacesDefault: !!all['index-url'],
    route: {
      ca: text(all.cert),
      cert,
      key: cert,
      proxy: text(all.proxy),
      unchecked: text(all['trusted-host'])?.split(/\s+/),
    },
  };
};

const parseToml = async (sources: string[]): Promise<Table[]> =>
  Promise.all(sources.map(async (source) => (await import('smol-toml')).parse(source)));

const uv: Reader = async (texts, env) => {
  const files = await parseToml(texts('uv'));
  const layers = [...files, ...tables(files.map((file) => file.pip)), fromVariables(env, /^UV_/)];
  const listed = `${env.UV_INDEX ?? ''} ${env.UV_DEFAULT_INDEX ?? ''}`.matchAll(/([\w-]+)=(\S+)/g);
  const indexes: Table[] = [
    ...files.flatMap((file) => tables(file.index)),
    ...[...listed].map(([, name, url]) => ({ name, url })),
  ];
  const defaults = layers.flatMap((layer) => layer['index-url'] ?? layer['default-index'] ?? []);
  return {
    urls: [
      ...defaults,
      ...layers.flatMap((layer) => [layer['extra-index-url'], layer['find-links']]),
      env.UV_INDEX,
      ...indexes.map(({ url }) => url),
    ],
    replacesDefault: defaults.length > 0 || indexes.some((index) => index.default),
    logins: indexes.flatMap(({ name, url }) => {
      const [user, password] = ['USERNAME', 'PASSWORD'].map(
        (part) => env[`UV_INDEX_${variableName(`${name}`)}_${part}`],
      );
      return login(`//${hostOf(url)}`, password && basic(user, password));
    }),
    route: {
      unchecked: layers.flatMap((layer) =>
        String(layer['allow-insecure-host'] ?? layer['insecure-host'] ?? '').split(/[\s,]+/),
      ),
    },
  };
};

const variableName = (name: string): string => name.toUpperCase().replace(/\W/g, '_');

const cargo: Reader = async (texts, env) => {
  const files = await parseToml(texts('cargo'));
  const sources = merged(files.map((file) => file.source));
  const registries: Record<string, Table> = {};
  for (const [name, more] of files.flatMap((file) => Object.entries(table(file.registries)))) {
    registries[variableName(name)] = merged([registries[variableName(name)], more]);
  }
  for (const [variable, value] of Object.entries(env)) {
    const [, name, key = ''] = /^CARGO_REGISTRIES_(\w+)_(INDEX|TOKEN)$/.exec(variable) ?? [];
    if (name) registries[name] = { ...registries[name], [key.toLowerCase()]: value };
  }
  const http = merged([...files.map((file) => file.http), fromVariables(env, /^CARGO_HTTP_/)]);
  return {
    urls: [
      ...tables(Object.values(sources)).map(({ registry }) => registry),
      ...Object.values(registries).map(({ index }) => index),
    ],
    replacesDefault: !!table(sources['crates-io'])['replace-with'],
    logins: Object.values(registries).flatMap(({ index, token }) => login(index && `//${hostOf(index)}`, token)),
    route: { ca: text(http.cainfo), addsCa: true, proxy: text(http.proxy) },
  };
};

const go: Reader = async (texts, env) => {
  const setting = (name: string) => env[name] || new RegExp(`^${name}=(.*)`, 'm').exec(texts('go').join('\n'))?.[1];
  return { urls: [setting('GOPROXY'), setting('GOSUMDB')], replacesDefault: false };
};

const maven: Reader = async (texts, env) => {
  const parse = async (source: string): Promise<Table> => {
    const { XMLParser } = await import('fast-xml-parser');
    const tagValueProcessor = (_tag: string, value: string): string => expanded(value, env);
    return table(new XMLParser({ parseTagValue: false, tagValueProcessor }).parse(source).settings);
  };
  const files = await Promise.all(texts('maven').map(parse));
  const within = (parents: Table[], list: string, item: string) =>
    parents.flatMap((parent) => tables(table(parent[list])[item]));
  const mirrors = within(files, 'mirrors', 'mirror').filter(({ blocked }) => blocked !== 'true');
  const profiles = within(files, 'profiles', 'profile');
  const repositories = [
    ...mirrors,
    ...within(profiles, 'repositories', 'repository'),
    ...within(profiles, 'pluginRepositories', 'pluginRepository'),
  ];
  const authorization = ({ username, password, configuration }: Table) =>
    within(tables(configuration), 'httpHeaders', 'property').find(({ name }) => name === 'Authorization')?.value ??
    (password && basic(username, password));
  const proxy = within(files, 'proxies', 'proxy').find(({ active }) => active !== 'false');
  const user = proxy?.username
    ? `${encodeURIComponent(`${proxy.username}`)}:${encodeURIComponent(`${proxy.password}`)}@`
    : '';
  return {
    urls: repositories.map(({ url }) => url),
    replacesDefault: mirrors.some(
      ({ mirrorOf }) =>
        /(^|,)\s*(central|(external:)?\*)\s*(,|$)/.test(`${mirrorOf}`) && !`${mirrorOf}`.includes('!central'),
    ),
    logins: within(files, 'servers', 'server').flatMap((server) =>
      repositories.flatMap(({ id, url }) => login(id === server.id && url, authorization(server))),
    ),
    route: {
      ca: javaProperty(env, 'javax.net.ssl.trustStore'),
      proxy: proxy && `http://${user}${proxy.host}:${proxy.port ?? 8080}`,
    },
  };
};

const READERS = { npm, yarn, pip, uv, cargo, go, maven };

export type Tool = keyof typeof READERS;

export const TOOLS = Object.keys(READERS) as Tool[];

export const readSettings = (tool: Tool, files: ConfigFile[], env: NodeJS.ProcessEnv): Promise<ToolSettings> =>
  READERS[tool]((format) => files.filter((file) => file.format === format).map((file) => file.text), env);
