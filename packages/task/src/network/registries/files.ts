import { dirname, join } from 'node:path';
import { readTextFile } from '@tongs/foundation/files';
import { realPath } from '@tongs/foundation/paths';
import { findProgram } from '@tongs/foundation/processes';

export type Format = 'npmrc' | 'yarnrc' | 'yarn' | 'pip' | 'uv' | 'cargo' | 'go' | 'maven';

export interface ConfigFile {
  format: Format;
  path: string;
  text: string;
  /** The variable that points its tool at another file, for systems that cannot mount a copy. */
  variable?: string;
}

/** Where the package managers are set up outside the project. */
export interface UserSetup {
  env: NodeJS.ProcessEnv;
  /** `$TONGS_HOME`. */
  home: string;
  userHome: string;
  /** Whether a sandboxed command can write there. What it could have written names no registry, and never runs. */
  isWritable(path: string): boolean;
  warn(text: string): void;
}

export const javaProperty = ({ MAVEN_OPTS = '', JAVA_TOOL_OPTIONS = '' }: NodeJS.ProcessEnv, name: string) =>
  `${JAVA_TOOL_OPTIONS} ${MAVEN_OPTS}`
    .split(/\s+/)
    .findLast((word) => word.startsWith(`-D${name}=`))
    ?.slice(`-D${name}=`.length);

/** The package managers' files that exist, weakest first. */
export function configFiles(setup: UserSetup): ConfigFile[] {
  const { env, userHome } = setup;
  const config = env.XDG_CONFIG_HOME || join(userHome, '.config');
  const native = process.platform === 'darwin' ? join(userHome, 'Library/Application Support') : config;
  const cargo = env.CARGO_HOME || join(userHome, '.cargo');
  const npm = (key: string) => env[`npm_config_${key}`] || env[`NPM_CONFIG_${key.toUpperCase()}`];
  const installed = (name: string, file: string): string | undefined => {
    const program = findProgram(name, env);
    return program && join(dirname(dirname(realPath(program))), file);
  };
  const places: [Format, string | undefined, string?][] = [
    ['npmrc', '/etc/npmrc'],
    ['npmrc', npm('globalconfig') || installed('node', 'etc/npmrc'), 'npm_config_globalconfig'],
    ['npmrc', join(config, 'pnpm/rc')],
    ['npmrc', npm('userconfig') || join(userHome, '.npmrc'), 'npm_config_userconfig'],
    ['yarnrc', join(userHome, '.yarnrc')],
    ['yarn', join(userHome, '.yarnrc.yml')],
    ['pip', '/etc/xdg/pip/pip.conf'],
    ['pip', '/etc/pip.conf'],
    ['pip', join(userHome, '.pip/pip.conf'), 'PIP_CONFIG_FILE'],
    ['pip', join(config, 'pip/pip.conf'), 'PIP_CONFIG_FILE'],
    ['pip', join(native, 'pip/pip.conf'), 'PIP_CONFIG_FILE'],
    ['pip', env.PIP_CONFIG_FILE === '/dev/null' ? undefined : env.PIP_CONFIG_FILE, 'PIP_CONFIG_FILE'],
    ['uv', '/etc/uv/uv.toml'],
    ['uv', env.UV_CONFIG_FILE || join(config, 'uv/uv.toml'), 'UV_CONFIG_FILE'],
    ...['config.toml', 'config', 'credentials.toml', 'credentials'].map((name): [Format, string] => [
      'cargo',
      join(cargo, name),
    ]),
    ['go', env.GOENV || join(native, 'go/env'), 'GOENV'],
    ['maven', installed('mvn', 'conf/settings.xml')],
    ['maven', join(javaProperty(env, 'user.home') ?? userHome, '.m2/settings.xml')],
  ];
  const distinct = new Map(places.map(([format, path, variable]) => [path, { format, variable }]));
  return [...distinct].flatMap(([path, place]) => {
    const text = path && readUsersFile(path, setup);
    return path && text ? { ...place, path, text } : [];
  });
}

const IN_PROJECT: [Format, RegExp][] = [
  ['npmrc', /\.npmrc$/],
  ['yarnrc', /\.yarnrc$/],
  ['yarn', /\.yarnrc\.yml$/],
  ['pip', /pip\.conf$/],
  ['uv', /uv\.toml$/],
  ['cargo', /\.cargo\/[^/]+$/],
  ['maven', /settings\.xml$/],
];

/** Those of a project's files that are a package manager's. */
export const projectFiles = (files: Pick<ConfigFile, 'path' | 'text'>[]): ConfigFile[] =>
  files.flatMap(({ path, text }) =>
    IN_PROJECT.flatMap(([format, name]) => (name.test(path) ? { format, path, text: text.replaceAll('\r', '') } : [])),
  );

export function readUsersFile(path: string, { isWritable, warn }: UserSetup): string | undefined {
  try {
    const text = path.startsWith('/') ? readTextFile(path) : undefined;
    return text && !isWritable(realPath(path)) ? text : undefined;
  } catch (error) {
    warn(`Sandboxed commands go without a package manager's settings. ${(error as Error).message}`);
    return undefined;
  }
}
