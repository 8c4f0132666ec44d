import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type McpRelay, messageOf, type Plugin, UserError } from '@tongs/foundation';
import { isRecord, readJsonArgument, readJsonFile } from '@tongs/foundation/files';
import { runsIn } from '@tongs/foundation/project';
import { withConfigured } from '@tongs/foundation/secrets';
import { MANAGED_SERVERS, onlyFromPlugins, type Workspace } from '@tongs/foundation/settings';
import * as z from 'zod';
import { isBarred } from './managed.ts';

const scalar = z.union([z.string(), z.number(), z.boolean()], 'expected a string').transform(String);
const strings = z.record(z.string(), scalar).default({});

const local = z.object({
  command: z.string('give a "command" or a "url"').min(1),
  args: z.array(scalar).default([]),
  env: strings,
  cwd: z.string().optional(),
});

const remote = z.object({
  type: z
    .string()
    .transform((type) => type.toLowerCase().replace(/^streamable[-_]?/, ''))
    .pipe(z.enum(['http', 'sse'], 'the transports are stdio, http and sse'))
    .optional(),
  url: z.url({ protocol: /^https?$/, error: 'expected an http or https address' }),
  headers: strings,
  oauth: z
    .object({
      clientId: z.string(),
      clientSecret: z.string(),
      clientMetadataUrl: z.string(),
      callbackPort: z.int().min(1).max(65_535),
      scopes: z.string(),
    })
    .partial()
    .default({}),
});

export type LocalConfig = z.infer<typeof local>;
export type RemoteConfig = z.infer<typeof remote>;
export type ServerConfig = LocalConfig | RemoteConfig | McpRelay;

export interface ServerEntry {
  name: string;
  source: string;
  /** The command or address as written, so that no variable's value is shown. */
  target: string;
  config: ServerConfig;
}

/** A server as a file gives it. */
interface Declared {
  name: string;
  source: string;
  data: unknown;
  variables?: Record<string, string>;
  /** Of a project's server: the folder that its file configures. */
  folder?: string;
}

export interface ServerSources {
  workspace: Pick<Workspace, 'tree' | 'cwd' | 'configFolders' | 'env' | 'trusted' | 'layers' | 'settings' | 'warn'>;
  plugins: Plugin[];
  /** Each is a file's path or JSON text. */
  mcpConfigs?: string[];
  mcpServers?: Record<string, unknown>;
  /** Leaves out the servers of the settings and the project. */
  strict?: boolean;
}

const isRelay = (data: unknown): data is McpRelay => isRecord(data) && typeof data.exchange === 'function';

export function parseServer(data: unknown): LocalConfig | RemoteConfig {
  const parsed = (isRecord(data) && 'url' in data ? remote : local).safeParse(data);
  if (parsed.success) return parsed.data;
  throw new UserError(parsed.error.issues.map(({ path, message }) => [...path, message].join(': ')).join('; '));
}

export function describeTarget(data: unknown): string {
  return isRecord(data) ? [data.url ?? [data.command, data.args]].flat(2).join(' ').trim() : '';
}

/** The enabled servers, by name. Of two with one name the later source wins, whole. */
export function findServers({ workspace, plugins, mcpConfigs = [], mcpServers, strict }: ServerSources): ServerEntry[] {
  const { tree, cwd, trusted, layers, warn } = workspace;
  const env = withConfigured(workspace.env, workspace.settings);
  const orWarn = <Item>(read: () => Item[], lead = ''): Item[] => {
    try {
      return read();
    } catch (error) {
      warn(lead + messageOf(error));
      return [];
    }
  };
  const inSettings = (owner: 'user' | 'project'): Declared[] =>
    layers
      .filter((layer) => layer.owner === owner)
      .flatMap(({ settings, path, folder }) =>
        declaredIn(settings.mcpServers, path).map((one) => ({ ...one, folder })),
      );
  const turnedOff = layers.flatMap(({ settings }) => settings.disabledMcpjsonServers ?? []);
  const inProjectFile = (): Declared[] => projectServers(workspace).filter(({ name }) => !turnedOff.includes(name));

  const readsFiles = !strict && !onlyFromPlugins(workspace.settings, 'mcp');
  const declared = [
    ...plugins.flatMap((plugin) => orWarn(() => declaredByPlugin(plugin))),
    ...(readsFiles ? inSettings('user') : []),
    ...(trusted && readsFiles ? [...orWarn(inProjectFile), ...inSettings('project')] : []),
    ...mcpConfigs.flatMap(declaredByFlag),
    ...declaredIn(mcpServers, 'the caller'),
    ...readServerFile(MANAGED_SERVERS),
  ];
  return [...new Map(declared.map((server) => [server.name, server])).values()]
    .filter(({ data }) => !(isRecord(data) && (data.disabled === true || data.enabled === false)))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap(({ name, source, data, variables, folder }) =>
      orWarn(() => {
        const unset = (variable: string): void =>
          warn(`The MCP server "${name}" in ${source} uses \${${variable}}, which is not set.`);
        const given = { CLAUDE_PROJECT_DIR: folder ?? tree.root, ...variables };
        const config = isRelay(data) ? data : parseServer(expand(data, { ...env, ...given }, unset));
        if ('command' in config) {
          config.env = { ...given, ...config.env };
          config.cwd = resolve(folder ?? cwd, config.cwd ?? '.');
        }
        const isOutsider = source !== MANAGED_SERVERS && existsSync(MANAGED_SERVERS);
        if (!isRelay(config) && (isOutsider || isBarred(name, config, workspace.settings)))
          throw new UserError('the managed settings, or deniedMcpServers, do not allow it.');
        return [{ name, source, target: describeTarget(data), config }];
      }, `The MCP server "${name}" in ${source} is skipped until it is fixed: `),
    );
}

/** The servers in the project's `.mcp.json` files, whether or not it is trusted. */
export const projectServers = ({ tree, configFolders }: Pick<Workspace, 'tree' | 'configFolders'>): Declared[] =>
  configFolders.flatMap((top) =>
    readServerFile(join(top, '.mcp.json')).map((server) => ({ ...server, folder: runsIn(tree, top, '.mcp.json') })),
  );

const readServerFile = (path: string): Declared[] => declaredIn(unwrap(readJsonFile(path)), path);

/** Many files leave out the `mcpServers` wrapper. */
export const unwrap = (data: unknown): unknown => (isRecord(data) && 'mcpServers' in data ? data.mcpServers : data);

function declaredIn(servers: unknown, source: string): Declared[] {
  if (servers === undefined) return [];
  if (!isRecord(servers)) throw new UserError(`${source} must hold {"mcpServers": {"NAME": {...}}}.`);
  return Object.entries(servers).flatMap(([name, data]) => (name === '$schema' ? [] : { name, source, data }));
}

function declaredByFlag(value: string): Declared[] {
  const { data, path } = readJsonArgument('--mcp-config', value);
  return declaredIn(unwrap(data), path ? value : '--mcp-config');
}

function declaredByPlugin({ name, root }: Plugin): Declared[] {
  const manifestPath = join(root, '.claude-plugin/plugin.json');
  const manifest = readJsonFile(manifestPath);
  return ['.mcp.json', isRecord(manifest) ? manifest.mcpServers : undefined]
    .flat()
    .flatMap((item) =>
      typeof item === 'string' ? readServerFile(resolve(root, item)) : declaredIn(unwrap(item), manifestPath),
    )
    .map((server) => ({ ...server, name: `plugin_${name}_${server.name}`, variables: { CLAUDE_PLUGIN_ROOT: root } }));
}

/** An unset variable stays as written: as nothing, it would turn `${DIR}/data` into another path. */
function expand(value: unknown, variables: NodeJS.ProcessEnv, unset: (name: string) => void): unknown {
  const within = (inner: unknown): unknown => expand(inner, variables, unset);
  if (Array.isArray(value)) return value.map(within);
  if (isRecord(value)) return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, within(inner)]));
  if (typeof value !== 'string') return value;
  return value.replace(/\$\{(\w+)(?::-([^}]*))?\}/g, (whole, name: string, fallback?: string) => {
    const found = variables[name] || (fallback ?? variables[name]);
    if (found === undefined) unset(name);
    return found ?? whole;
  });
}
