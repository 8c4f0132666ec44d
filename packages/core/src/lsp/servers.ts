// Which server serves a file, and where its program is. This much loads at every start, and starts nothing.

import { existsSync } from 'node:fs';
import { delimiter, extname, join, resolve } from 'node:path';
import type { Tree } from '@tongs/foundation';
import { expandHome, foldersDownTo, isProgram } from '@tongs/foundation/paths';
import type { Settings } from '@tongs/foundation/settings';

type Configured = NonNullable<Settings['languageServers']>[string];

export interface ServerSpec extends Omit<Configured, 'command' | 'args'> {
  name: string;
  extensions: string[];
  /** The first that is installed runs. */
  commands: string[][];
  env?: Record<string, string>;
}

export interface FoundServer extends ServerSpec {
  program: string;
  args: string[];
}

export interface Whereabouts {
  tree: Pick<Tree, 'root'>;
  cwd: string;
  userHome: string;
  env: NodeJS.ProcessEnv;
  settings: Pick<Settings, 'languageServers'>;
}

const PROJECT_PROGRAMS = ['node_modules/.bin', '.venv/bin', 'venv/bin'];

/** The options keep each server from downloading, and as far as it allows, from writing into the project. */
const BUILT_IN: Record<string, Omit<ServerSpec, 'name'>> = {
  typescript: {
    extensions: ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs'],
    commands: [
      ['typescript-language-server', '--stdio'],
      ['tsgo', '--lsp', '--stdio'],
    ],
    initializationOptions: { disableAutomaticTypingAcquisition: true, tsserver: { useSyntaxServer: 'never' } },
    env: { npm_config_offline: 'true' },
  },
  python: {
    extensions: ['.py', '.pyi'],
    commands: [['pyright-langserver', '--stdio'], ['basedpyright-langserver', '--stdio'], ['pylsp']],
  },
  go: { extensions: ['.go'], commands: [['gopls']], env: { GOPROXY: 'off', GOTOOLCHAIN: 'local' } },
  rust: {
    extensions: ['.rs'],
    commands: [['rust-analyzer']],
    initializationOptions: { checkOnSave: false },
    env: { CARGO_NET_OFFLINE: 'true', RUSTUP_AUTO_INSTALL: '0' },
  },
  c: {
    extensions: ['.c', '.h', '.cc', '.cpp', '.cxx', '.hh', '.hpp', '.hxx'],
    commands: [['clangd', '--background-index=false']],
  },
};

/** Those from the settings come first, so that they can take over a built-in server's files. */
function serverSpecs({ languageServers = {} }: Whereabouts['settings']): ServerSpec[] {
  return Object.keys({ ...languageServers, ...BUILT_IN }).map((name) => {
    const { command, args, extensions, ...rest } = languageServers[name] ?? {};
    const base = BUILT_IN[name];
    const known = base?.commands ?? [];
    return {
      ...base,
      ...rest,
      name,
      extensions: extensions?.map((ending) => ending.toLowerCase().replace(/^\*?\.?/, '.')) ?? base?.extensions ?? [],
      commands: command
        ? [[command, ...(args ?? [])]]
        : known.map((line) => (args ? [...line.slice(0, 1), ...args] : line)),
    };
  });
}

export const serves = ({ extensions }: ServerSpec, path: string): boolean =>
  extensions.includes(extname(path).toLowerCase());

function findServer(spec: ServerSpec, { tree, cwd, userHome, env, settings }: Whereabouts): FoundServer | undefined {
  const nearestFirst = [tree.root, ...foldersDownTo(tree.root, cwd)].reverse();
  const typescript = nearestFirst.map((folder) => join(folder, 'node_modules/typescript')).find(existsSync);
  // TypeScript 7 has no tsserver for typescript-language-server to drive, and is a server itself.
  const isNative =
    spec.name === 'typescript' &&
    !settings.languageServers?.typescript?.command &&
    existsSync(`${typescript}/lib/getExePath.js`);
  const folders = [
    ...nearestFirst.flatMap((folder) => PROJECT_PROGRAMS.map((name) => join(folder, name))),
    ...(env.PATH?.split(delimiter).filter(Boolean) ?? []),
  ];
  for (const [command = '', ...args] of isNative ? [['tsc', '--lsp', '--stdio'], ...spec.commands] : spec.commands) {
    const places = command.includes('/')
      ? [expandHome(command, userHome)]
      : folders.map((folder) => join(folder, command));
    const program = places.map((place) => resolve(cwd, place)).find(isProgram);
    if (program) return { ...spec, program, args };
  }
  return undefined;
}

export interface ServerStatus {
  name: string;
  extensions: string[];
  state: 'found' | 'missing' | 'disabled';
  /** The program if it is found, else the names that were looked for. */
  programs: string[];
}

export function listServers(where: Whereabouts): ServerStatus[] {
  return serverSpecs(where.settings).map((spec) => {
    const found = findServer(spec, where);
    const state = spec.disabled ? 'disabled' : found ? 'found' : 'missing';
    const programs = found ? [found.program] : spec.commands.flatMap((line) => line.slice(0, 1));
    return { name: spec.name, extensions: spec.extensions, state, programs };
  });
}

/** Looks for each server once. */
export function serverFinder(where: Whereabouts): (path: string) => FoundServer | undefined {
  const found = new Map<string, FoundServer | undefined>();
  let specs: ServerSpec[] | undefined;
  return (path) => {
    specs ??= serverSpecs(where.settings);
    for (const spec of specs) {
      if (spec.disabled || !serves(spec, path)) continue;
      if (!found.has(spec.name)) found.set(spec.name, findServer(spec, where));
      if (found.get(spec.name)) return found.get(spec.name);
    }
    return undefined;
  };
}
