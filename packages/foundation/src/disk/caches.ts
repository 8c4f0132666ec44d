import { delimiter, isAbsolute, join } from 'node:path';
import { isFolder, isInside, realPath } from '../paths/index.ts';

/** Packages and build results, from the home folder. Commands start with what the user has in these. */
const SHARED = [
  ...['.npm/_cacache', '.npm/_npx', '.local/share/pnpm/store', '.yarn/berry/cache', '.bun/install/cache'],
  ...['.cargo/registry', '.cargo/git', 'go/pkg/mod', 'go/pkg/sumdb', '.nuget/packages', '.ivy2/cache'],
  ...['.m2/repository', '.m2/wrapper', '.gradle/caches', '.gradle/wrapper', '.gradle/jdks'],
  ...['pip', 'uv', 'pypoetry', 'pre-commit', 'huggingface/hub', 'go-build', 'ccache', 'coursier', 'composer']
    .concat(['yarn', 'node', 'node-gyp', 'deno', 'ms-playwright', 'puppeteer', 'Cypress'])
    .map((name) => `.cache/${name}`),
];

/** What is kept of the sandbox's home folder from one conversation to the next. */
export const LASTING = ['.cache', 'Library/Caches', '.sbt/boot', '.pub-cache', '.stack', '.hex/packages', ...SHARED];

/** The variables that move a folder of the home, the narrowest first. */
const MOVED_BY = Object.entries({
  npm_config_cache: '.npm',
  NPM_CONFIG_CACHE: '.npm',
  PIP_CACHE_DIR: '.cache/pip',
  UV_CACHE_DIR: '.cache/uv',
  GOCACHE: '.cache/go-build',
  CCACHE_DIR: '.cache/ccache',
  YARN_CACHE_FOLDER: '.cache/yarn',
  HF_HOME: '.cache/huggingface',
  GOMODCACHE: 'go/pkg/mod',
  GOPATH: 'go',
  CARGO_HOME: '.cargo',
  GRADLE_USER_HOME: '.gradle',
  XDG_CACHE_HOME: '.cache',
  XDG_CONFIG_HOME: '.config',
  XDG_DATA_HOME: '.local/share',
  XDG_STATE_HOME: '.local/state',
});

export interface Cache {
  /** Its place in the sandbox's home folder. */
  name: string;
  /** The user's own, which nothing changes. */
  source: string;
}

const moved = (env: NodeJS.ProcessEnv) =>
  MOVED_BY.flatMap(([variable, name]) => {
    const [place = ''] = env[variable]?.split(delimiter) ?? [];
    return isAbsolute(place) ? { variable, name, place } : [];
  });

/** The caches that the user has. */
export function findCaches(env: NodeJS.ProcessEnv, userHome: string): Cache[] {
  const moves = moved(env);
  return SHARED.flatMap((name) => {
    const move = moves.find((each) => isInside(name, each.name));
    const source = move ? join(move.place, name.slice(move.name.length)) : join(userHome, name);
    return isFolder(source) ? { name, source: realPath(source) } : [];
  });
}

/** Leads the tools to the sandbox's home folder, unless the user has sent them to a place that is `writable` anyway. */
export const cacheEnv = (env: NodeJS.ProcessEnv, home: string, writable: string[]): NodeJS.ProcessEnv => ({
  HOME: home,
  ...Object.fromEntries(
    moved(env)
      .filter(({ place }) => !writable.some((folder) => isInside(realPath(place), folder)))
      .map(({ variable, name }) => [variable, join(home, name)]),
  ),
});
